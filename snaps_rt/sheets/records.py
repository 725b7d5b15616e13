"""The rows of any table, as plain records with an id."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Final, NamedTuple

from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.grids import WORKBOOK_MAGIC, Row, check_encoding, text_grids, workbook_grids
from snaps_rt.sheets.layout import HEADER_WITHIN
from snaps_rt.sheets.opening import LARGEST_WORKBOOK, damage_as_bad_input, rereadable, unzipped

_UNDECODED: Final = re.compile("[\udc80-\udcff]")


class Record(NamedTuple):
    line: int
    id: str
    values: list[str]
    problem: str = ""


def read_records(
    stream: io.BufferedReader, id_column: str, fields: Sequence[str], encoding: str | None
) -> Iterator[Record]:
    """With no `fields`, every named column but the id. Of a workbook, the first sheet with ids."""
    check_encoding(encoding)
    with damage_as_bad_input():
        content = unzipped(stream)
        is_workbook = content.peek(4).startswith(WORKBOOK_MAGIC)
        with rereadable(content, stream) as seekable:
            if is_workbook:
                grids = workbook_grids(seekable, "", LARGEST_WORKBOOK)
            else:
                grids = text_grids(seekable, "", encoding)
            header, rows = _under_header((grid.rows() for grid in grids), id_column)
            yield from _records(header, rows, id_column, fields)


def _under_header(sheets: Iterator[Iterator[Row]], id_column: str) -> tuple[Row, Iterator[Row]]:
    widest = Row(0, [])
    for rows in sheets:
        for row in islice(rows, HEADER_WITHIN):
            if _name(id_column) in map(_name, row.cells):
                return row, rows
            widest = max(widest, row, key=lambda each: sum(map(bool, each.cells)))
    raise _no_column(id_column, widest) if widest.cells else InvalidInputError("the file is empty")


def _records(
    header: Row, rows: Iterator[Row], id_column: str, fields: Sequence[str]
) -> Iterator[Record]:
    id_at, width = _position(header, id_column), len(header.cells)
    positions = [_position(header, field) for field in fields] or [
        position for position, name in enumerate(header.cells) if name and position != id_at
    ]
    # By name, so that the order of the columns cannot sway which records are hashed together.
    positions = sorted(set(positions), key=lambda position: _name(header.cells[position]))
    if not positions:
        raise InvalidInputError(f"line {header.line}: there is no column to compare, but the id")
    for row in rows:
        if row.cells != header.cells:  # as where files have been joined
            cells = row.cells + [""] * (width - len(row.cells))
            key, values = cells[id_at], [cells[position] for position in positions]
            yield Record(row.line, key, values, _problem(row, width, key, values))


def _problem(row: Row, width: int, key: str, values: list[str]) -> str:
    if row.problem:
        return row.problem
    if any(row.cells[width:]):
        return f"it has {len(row.cells)} cells, and the header has {width}; is a quote missing?"
    if _UNDECODED.search("".join(chain(key, values))):
        return "it is not in the file's encoding; see --encoding"
    return "" if key else "it has no id"


def _position(header: Row, column: str) -> int:
    names = list(map(_name, header.cells))
    if _name(column) not in names:
        raise _no_column(column, header)
    if names.count(_name(column)) > 1:
        raise InvalidInputError(f"line {header.line}: two columns are named {column!r}")
    return names.index(_name(column))


def _no_column(column: str, header: Row) -> InvalidInputError:
    names = ", ".join(filter(None, header.cells))
    return InvalidInputError(f"there is no column {column!r}; line {header.line} has {names[:500]}")


def _name(heading: str) -> str:
    return " ".join(heading.casefold().replace("_", " ").split())
