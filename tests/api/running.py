"""Runs `snaps-rt` as a user would, and talks to it over HTTP."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from copy import copy
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from prometheus_client.parser import text_string_to_metric_families

from snaps_rt.simulate import simulate

SNAPS_RT = [sys.executable, "-m", "snaps_rt"]
JSON_LINES = {"Content-Type": "application/x-ndjson"}


def snaps_rt(*arguments, stdin=None, **variables):
    command, env = [*SNAPS_RT, *map(str, arguments)], os.environ | variables
    return subprocess.run(
        command, input=stdin, env=env, capture_output=True, text=True, timeout=120
    )


def refusal(*arguments):
    """The one-line message of a command that could do nothing."""
    result = snaps_rt(*arguments)
    assert result.returncode == 2, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


def eventually(condition, what):
    """The deadline only keeps a fault from hanging the tests."""
    deadline = time.monotonic() + 90
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


def population(size):
    return [record.json for record in simulate(size)]


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Process:
    def __init__(self, *arguments):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        command = [*SNAPS_RT, *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self._log, text=True
        )

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.kill()
        print(self.log)  # shown if the test fails
        self.process.stdout.close()
        self._log.close()

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def children(self):
        """Process ids, the resolver's first unless it has been started again."""
        listed = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(pid) for pid in listed.stdout.split()]

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Service(Process):
    token = None

    def __init__(self, *arguments):
        super().__init__(*arguments, "--port", 0)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if line.startswith("Serving on "):
                self.url = line.split()[2]
                return
        raise AssertionError(f"the service did not start: {self.log}")

    def using(self, token):
        client = copy(self)
        client.token = token
        return client

    def request(self, method, path, body=None, headers=None):
        if self.token:
            headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=90)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **parameters):
        return self.request("GET", f"{path}?{urlencode(parameters)}")

    def post(self, path, document, headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        return self.request("POST", path, json.dumps(document), headers)

    def submit(self, *certificates):
        answer = self.post("/v1/certificates", certificates)
        assert answer.status == 200, answer.body
        return answer.json["results"]

    def submit_lines(self, lines):
        return self.request("POST", "/v1/certificates", b"\n".join(lines), JSON_LINES)

    def certificate(self, key):
        return self.get(f"/v1/certificates/{quote(key, safe='')}")

    def search(self, forename, surname, **more):
        return self.get("/v1/search", forename=forename, surname=surname, **more).json["results"]

    def metric(self, name, **labels):
        """The sum of the series that have these labels."""
        families = text_string_to_metric_families(self.get("/metrics").body.decode())
        samples = [each for family in families for each in family.samples if each.name == name]
        assert samples, f"there is no {name}"
        return sum(each.value for each in samples if labels.items() <= each.labels.items())

    @property
    def stats(self):
        return self.get("/v1/stats").json
