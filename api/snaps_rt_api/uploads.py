"""Reading the certificates in a request's body, and giving back those that were refused."""

import codecs
import io
from itertools import islice
from pathlib import PurePath
from typing import Final

import msgspec

from snaps_rt.certificates.files import Piece, one_line
from snaps_rt.commands import Receipt
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.reader import Reader
from snaps_rt.sheets.refused import RefusedRows, stem_of
from snaps_rt_api.media import JSON, JSON_LINES, SHEETS
from snaps_rt_api.outcome import RefusedFile
from snaps_rt_api.problems import ProblemError

MAX_CERTIFICATES: Final = 50_000
MAX_WORKBOOK_BYTES: Final = 128 << 20  # once unzipped


def pieces_in(body: bytes, content_type: str, reader: Reader, name: str | None) -> list[Piece]:
    if not body or body.isspace():
        raise InvalidInputError("the body is empty")
    if content_type == JSON:
        _check_syntax(body)
    name = (name or "the body") if content_type in SHEETS else "body.json"
    found = reader.read(io.BufferedReader(io.BytesIO(body)), name, unzip=False)
    pieces = list(islice(found, MAX_CERTIFICATES + 1))
    if len(pieces) > MAX_CERTIFICATES:
        raise ProblemError(413, f"a request may hold at most {MAX_CERTIFICATES:,} certificates")
    if pieces and not any(piece.line for piece in pieces):
        raise InvalidInputError(f"{pieces[0].source}: {pieces[0].problem}")
    return pieces


def refused_files(pieces: list[Piece], results: list[Receipt], name: str) -> list[RefusedFile]:
    """A CSV for each sheet, or else JSON Lines. Either can be sent again with the same options."""
    files: list[tuple[str, io.StringIO]] = []

    def create(stem: str) -> io.StringIO:
        files.append((f"{stem}.refused.csv", io.StringIO(newline="")))
        return files[-1][1]

    rows, lines = RefusedRows(create), io.StringIO()
    for piece, result in zip(pieces, results, strict=True):
        if result.is_refusal and piece.origin:
            rows.add(piece, piece.problem or "; ".join(result.errors))
        elif result.is_refusal and piece.text:
            text = one_line(piece.unprefixed or piece.text)
            print(text.decode(errors="replace").strip(), file=lines)
    if lines.tell():
        files.append((f"{PurePath(stem_of(name)).stem}.refused.jsonl", lines))
    return [
        RefusedFile(name, file.getvalue().encode(errors="replace").decode()) for name, file in files
    ]


def _check_syntax(body: bytes) -> None:
    """In broken JSON there is no telling which result would be for which certificate."""
    try:
        msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=msgspec.Raw)
    except msgspec.DecodeError as error:
        raise InvalidInputError(
            f"{error}; if this is JSON Lines, send it as {JSON_LINES}"
        ) from None
    except RecursionError:
        raise InvalidInputError("the JSON is nested too deeply") from None
