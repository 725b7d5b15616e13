"""A running `snaps-rt serve`, and one kept-alive connection to it."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from msgspec.structs import asdict
from snaps_rt_api.media import JSON

from benchmarks.common.processes import SNAPS_RT, failure, installed_only
from snaps_rt.search.query import Query

PATIENCE = 120  # seconds


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE)

    def search(self, query: Query) -> bytes:
        fields = {name: value for name, value in asdict(query).items() if value is not None}
        return self.answer("GET", f"/v1/search?{urlencode(fields)}")

    def pedigree(self, person: int) -> bytes:
        return self.answer("GET", f"/v1/people/{person}/pedigree?generations=2&format=json")

    def submit(self, certificate: bytes) -> bytes:
        return self.answer("POST", "/v1/certificates", certificate)

    def expect_certificates(self, count: int) -> None:
        """A rate counts only if all that was sent can now be read."""
        stored = json.loads(self.answer("GET", "/v1/stats"))["certificates"]
        if stored != count:
            raise SystemExit(f"the service holds {stored:,} certificates, not {count:,}")

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._request("GET", "/readyz")[0] != 200:
            if time.monotonic() > deadline:
                raise SystemExit(f"the service was not ready within {PATIENCE} s")
            time.sleep(0.01)

    def close(self) -> None:
        self._connection.close()

    def answer(self, method: str, path: str, body: bytes = b"", media_type: str = JSON) -> bytes:
        status, answer = self._request(method, path, body, media_type)
        if status != 200:
            raise SystemExit(f"{path} answered {status}: {answer.decode()}")
        return answer

    def _request(
        self, method: str, path: str, body: bytes = b"", media_type: str = JSON
    ) -> tuple[int, bytes]:
        self._connection.request(method, path, body or None, {"Content-Type": media_type})
        response = self._connection.getresponse()
        return response.status, response.read()


@contextmanager
def serving(store: Path, *options: str) -> Iterator[Client]:
    """Ready on entry."""
    command = [*SNAPS_RT, "serve", "--data", str(store), "--port", "0", *options]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, text=True, env=installed_only()
        ) as process,
    ):
        try:
            lines = (line for line in process.stdout or () if line.startswith("Serving on "))
            if not (announcement := next(lines, None)):
                raise failure("the service did not start", log)
            with closing(Client(announcement.split()[2])) as client:
                client.wait_until_ready()
                client.close()  # it reconnects when next used, so it cannot idle out meanwhile
                yield client
        finally:
            process.terminate()
