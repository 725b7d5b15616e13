"""The one reader behind `ingest`, `send` and uploads. It goes by a file's content."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Final

import msgspec

from snaps_rt.certificates.files import Piece, split
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.entries import Entries
from snaps_rt.sheets.findings import Findings
from snaps_rt.sheets.grids import WORKBOOK_MAGIC, Grid, check_encoding, text_grids, workbook_grids
from snaps_rt.sheets.layout import HEADER_WITHIN
from snaps_rt.sheets.mapping import DateOrder, Mapping
from snaps_rt.sheets.opening import LARGEST_WORKBOOK, damage_as_bad_input, rereadable, unzipped

_JSON_NAME: Final = re.compile(r"\.(?:nd)?jsonl?(?:\.gz)?$", re.IGNORECASE)
_JSON_TEXT: Final = re.compile(r'\A[\s\ufeff]*(?:\{|\[\s*(?:[{\]]|\Z)|\Z)|^\s*\{\s*"', re.MULTILINE)
_SOURCE: Final = re.compile(r"[^/]{1,100}")


def id_prefix(source: str | None) -> str:
    if source is not None and not _SOURCE.fullmatch(source):
        raise InvalidInputError("a source's name has 1 to 100 characters, and no `/`")
    return "" if source is None else f"{source}/"


def adjusted(mapping: Mapping, date_order: DateOrder | None, encoding: str | None) -> Mapping:
    """What is given beside a mapping overrides it."""
    encoding = encoding or mapping.encoding
    check_encoding(encoding)
    return msgspec.structs.replace(
        mapping, date_order=date_order or mapping.date_order, encoding=encoding
    )


@dataclass
class Reader:
    mapping: Mapping = field(default_factory=Mapping)
    id_prefix: str = ""
    largest_workbook: int = LARGEST_WORKBOOK
    findings: Findings = field(default_factory=Findings)

    def read(self, stream: io.BufferedReader, name: str, *, unzip: bool) -> Iterator[Piece]:
        """Bad input raises nothing: a piece says what was wrong, in its place."""
        try:
            with damage_as_bad_input():
                yield from self._pieces(unzipped(stream) if unzip else stream, stream, name)
        except InvalidInputError as error:
            yield Piece(name, 0, b"", str(error))

    def _pieces(self, content: io.BufferedReader, stream: IO[bytes], name: str) -> Iterator[Piece]:
        head = content.peek(4096)[:4096]
        if _is_json(name, head):
            yield from map(self._prefixed, split(content, name))
            return
        with rereadable(content, stream) as seekable:
            if head.startswith(WORKBOOK_MAGIC):
                yield from self._workbook(seekable, name)
            else:
                yield from self._text(seekable, name)

    def _entries(self, grid: Grid) -> Iterator[Piece]:
        return Entries(grid, self.mapping, self.id_prefix, self.findings).pieces()

    def _text(self, content: IO[bytes], name: str) -> Iterator[Piece]:
        """It is split by the first separator under which a header fits."""
        errors = []
        for grid in text_grids(content, name, self.mapping.encoding):
            try:
                pieces = self._entries(grid)
            except InvalidInputError as error:
                errors.append(error)
            else:
                yield from pieces
                return
        raise errors[0]

    def _workbook(self, content: IO[bytes], name: str) -> Iterator[Piece]:
        """Beside a register there is often a worksheet of notes, which is no fault."""
        passed_over, has_register = [], False
        for grid in workbook_grids(content, name, self.largest_workbook):
            try:
                pieces = self._entries(grid)
            except InvalidInputError as error:
                passed_over.append(Piece(grid.name, 0, b"", str(error)))
                top = islice(grid.rows(), HEADER_WITHIN)
                self.findings.partial |= sum(sum(map(bool, row.cells)) > 1 for row in top) > 1
            else:
                has_register = True
                yield from pieces
        if has_register:
            self.findings.notes += [
                f"{each.source}: passed over: {each.problem}" for each in passed_over
            ]
        else:
            yield from passed_over

    def _prefixed(self, piece: Piece) -> Piece:
        if not self.id_prefix or piece.problem:
            return piece
        try:
            fields = msgspec.json.decode(piece.text, type=dict[str, msgspec.Raw])
            key = msgspec.json.decode(fields["id"], type=str | int)
        except ValueError, KeyError, RecursionError:
            return piece  # it will be rejected, with the reason
        text = msgspec.json.encode(fields | {"id": f"{self.id_prefix}{key}"})
        return piece._replace(text=text, unprefixed=piece.text)


def _is_json(name: str, head: bytes) -> bool:
    if head.startswith(WORKBOOK_MAGIC):
        return False
    text = head.decode(json.detect_encoding(head), errors="ignore")
    return bool(_JSON_NAME.search(name) or _JSON_TEXT.search(text))
