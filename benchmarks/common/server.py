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

from benchmarks.common.processes import SNAPS_RT, failure, installed_only
from snaps_rt.search.query import Query

PATIENCE = 120  # seconds


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE)

    def search(self, query: Query) -> bytes:
        fields = {name: value for name, value in asdict(query).items() if value is not None}
        return self._answer(f"/v1/search?{urlencode(fields)}")

    def pedigree(self, person: int) -> bytes:
        return self._answer(f"/v1/people/{person}/pedigree?generations=2&format=json")

    def submit(self, certificate: bytes) -> bytes:
        return self._answer("/v1/certificates", certificate)

    def expect_certificates(self, count: int) -> None:
        """A rate counts only if all that was sent can now be read."""
        stored = json.loads(self._answer("/v1/stats"))["certificates"]
        if stored != count:
            raise SystemExit(f"the service holds {stored:,} certificates, not {count:,}")

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._request("/readyz")[0] != 200:
            if time.monotonic() > deadline:
                raise SystemExit(f"the service was not ready within {PATIENCE} s")
            time.sleep(0.01)

    def close(self) -> None:
        self._connection.close()

    def _answer(self, path: str, body: bytes | None = None) -> bytes:
        status, answer = self._request(path, body)
        if status != 200:
            raise SystemExit(f"{path} answered {status}: {answer.decode()}")
        return answer

    def _request(self, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        method, headers = ("POST", {"Content-Type": "application/json"}) if body else ("GET", {})
        self._connection.request(method, path, body, headers)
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
