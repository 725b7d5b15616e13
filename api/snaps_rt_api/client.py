"""Sends certificates to a running service."""

import time
import urllib.request
from collections.abc import Iterable, Iterator
from http.client import HTTPException
from typing import Final
from urllib.error import HTTPError
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from snaps_rt.commands import Receipt
from snaps_rt.errors import SnapsError

_REQUEST_BYTES: Final = 4 << 20
_ANSWER_SECONDS: Final = 300
_RETRY_SECONDS: Final = 60


class _Results(Struct):
    results: list[Receipt]


class _Problem(Struct):
    detail: str


def deliver(url: str, batches: Iterable[list[bytes]]) -> Iterator[list[Receipt]]:
    """The receipts for each batch of valid certificates. One request at a time keeps the order."""
    client = _Client(url)
    for batch in batches:
        yield [receipt for lines in _requests(batch) for receipt in client.post(lines)]


class _Client:
    def __init__(self, url: str) -> None:
        if not _is_web_address(url):
            raise SnapsError(f"{url} is not an address such as http://127.0.0.1:8080")
        self._url = url
        self._reached = False
        # Certificates go where they were addressed, and not to a proxy that the shell names.
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(self, lines: list[bytes]) -> list[Receipt]:
        """Sending again is harmless, so an overload or a restart is waited out."""
        deadline = time.monotonic() + _RETRY_SECONDS
        while True:
            try:
                return self._post_once(lines)
            except HTTPError as error:
                failure = f"{self._url} answered {error.code}: {_detail(error)}"
                transient = error.code in (429, 502, 503)
            except (OSError, HTTPException) as error:
                failure = f"cannot reach {self._url}: {getattr(error, 'reason', error)}"
                transient = self._reached
            if not transient or time.monotonic() > deadline:
                raise SnapsError(failure)
            time.sleep(1)

    def _post_once(self, lines: list[bytes]) -> list[Receipt]:
        route = f"{self._url.rstrip('/')}/v1/certificates"
        headers = {"Content-Type": "application/x-ndjson"}
        request = urllib.request.Request(route, b"\n".join(lines), headers)
        with self._opener.open(request, timeout=_ANSWER_SECONDS) as response:
            answer = response.read()
        self._reached = True
        try:
            return msgspec.json.decode(answer, type=_Results).results
        except msgspec.DecodeError:
            raise SnapsError(f"{self._url} does not answer as snaps-rt would") from None


def _requests(batch: list[bytes]) -> Iterator[list[bytes]]:
    lines: list[bytes] = []
    size = 0
    for text in batch:
        if size + len(text) > _REQUEST_BYTES:
            yield lines
            lines, size = [], 0
        lines.append(text.replace(b"\n", b" "))  # in valid JSON a line break is only spacing
        size += len(text)
    if lines:
        yield lines


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _detail(error: HTTPError) -> str:
    try:
        return msgspec.json.decode(error.read(), type=_Problem).detail
    except (msgspec.DecodeError, OSError, HTTPException):
        return error.reason
