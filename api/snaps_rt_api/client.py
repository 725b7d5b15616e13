"""Writing to a running service."""

import time
import urllib.request
from collections.abc import Iterable, Iterator, Mapping
from http.client import HTTPException, HTTPMessage
from typing import Final
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit

import msgspec
from msgspec import Struct

from snaps_rt.certificates.files import one_line
from snaps_rt.commands import Receipt
from snaps_rt.engine.locating import Loaded
from snaps_rt.errors import SnapsError
from snaps_rt_api.media import JSON, JSON_LINES
from snaps_rt_api.outcome import Outcome

_REQUEST_BYTES: Final = 4 << 20
_ANSWER_SECONDS: Final = 300
_RETRY_SECONDS: Final = 60


class _UnavailableError(SnapsError):
    """For now."""


class _Problem(Struct):
    detail: str


class Client:
    def __init__(self, url: str, token: str | None, *, dry_run: bool = False) -> None:
        if not _is_web_address(url):
            raise SnapsError(f"{url} is not an address such as http://127.0.0.1:8080")
        self._url = url
        if token and not (token.isascii() and token.isprintable()):
            raise SnapsError("the token holds characters that no token has")
        self._token = token
        self._dry_run = dry_run
        self._reached = False
        # Certificates go where they were addressed, and not to a proxy that the shell names.
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def deliver(self, batches: Iterable[list[bytes]]) -> Iterator[list[Receipt]]:
        """The receipts for each batch of certificates. One request at a time keeps the order."""
        for batch in batches:
            yield [each for texts in _requests(batch) for each in self._submit(texts).results]

    def update(self, source: str, texts: list[bytes], *, is_partial: bool) -> Outcome:
        return self._submit(texts, source=source, update=True, partial=is_partial)

    def retract(self, source: str) -> Outcome:
        return self._ask("DELETE", f"/v1/sources/{quote(source, safe='')}", None, Outcome)

    def relink(self, settings: Mapping[str, object]) -> None:
        """It is not tried again, since a second would run after the first."""
        self._ask("POST", "/v1/relink", (JSON, msgspec.json.encode(settings)), Receipt, None)

    def replace_gazetteer(self, csv: bytes | None) -> Loaded:
        if csv is None:
            return self._ask("DELETE", "/v1/gazetteer", None, Loaded)
        return self._ask("PUT", "/v1/gazetteer", ("text/csv", csv), Loaded)

    def save_case(self, case_id: str, text: bytes, replaces: int | None) -> Receipt:
        query = "" if replaces is None else f"?replaces={replaces}"
        return self._ask("PUT", f"/v1/cases/{case_id}{query}", (JSON, text), Receipt)

    def delete_case(self, case_id: str) -> None:
        """It waits while the service rewrites the store's files."""
        self._ask("DELETE", f"/v1/cases/{case_id}", None, Receipt, None)

    def report_case(self, case_id: str) -> tuple[bytes, list[str]]:
        """The page, and the notes on it."""
        page, headers = self._fetch("POST", f"/v1/cases/{case_id}/reports", None, _ANSWER_SECONDS)
        return page, self._decoded(headers.get("Snaps-Notes", "[]").encode(), list[str])

    def _submit(self, texts: list[bytes], **parameters: object) -> Outcome:
        """Sending again is harmless, so an overload or a restart is waited out."""
        deadline = time.monotonic() + _RETRY_SECONDS
        route = f"/v1/certificates?{urlencode({'dry_run': self._dry_run, **parameters})}"
        lines = b"\n".join(map(one_line, texts))
        while True:
            try:
                return self._ask("POST", route, (JSON_LINES, lines), Outcome)
            except _UnavailableError:
                if time.monotonic() > deadline:
                    raise
            time.sleep(1)

    def _ask[Answer](
        self,
        method: str,
        route: str,
        body: tuple[str, bytes] | None,
        shape: type[Answer],
        timeout: float | None = _ANSWER_SECONDS,
    ) -> Answer:
        return self._decoded(self._fetch(method, route, body, timeout)[0], shape)

    def _decoded[Answer](self, text: bytes, shape: type[Answer]) -> Answer:
        try:
            return msgspec.json.decode(text, type=shape)
        except msgspec.DecodeError:
            raise SnapsError(f"{self._url} does not answer as snaps-rt would") from None

    def _fetch(
        self, method: str, route: str, body: tuple[str, bytes] | None, timeout: float | None
    ) -> tuple[bytes, HTTPMessage]:
        request = urllib.request.Request(self._url.rstrip("/") + route, method=method)
        if body:
            request.add_header("Content-Type", body[0])
            request.data = body[1]
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
        try:
            with self._opener.open(request, timeout=timeout) as response:
                answer = response.read(), response.headers
        except HTTPError as error:
            failure = _UnavailableError if error.code in (429, 502, 503) else SnapsError
            raise failure(f"{self._url} answered {error.code}: {_detail(error)}") from None
        except (OSError, HTTPException) as error:
            failure = _UnavailableError if self._reached else SnapsError
            raise failure(f"cannot reach {self._url}: {getattr(error, 'reason', error)}") from None
        self._reached = True
        return answer


def _requests(batch: list[bytes]) -> Iterator[list[bytes]]:
    lines: list[bytes] = []
    size = 0
    for text in batch:
        if size + len(text) > _REQUEST_BYTES:
            yield lines
            lines, size = [], 0
        lines.append(text)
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
    except msgspec.DecodeError, OSError, HTTPException:
        return error.reason
