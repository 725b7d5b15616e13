"""The certificates in one grid of cells."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Final

import msgspec

from snaps_rt.certificates.files import Origin, Piece
from snaps_rt.certificates.numerals import plain
from snaps_rt.display import counted
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.dittos import Dittos
from snaps_rt.sheets.documents import Document, document
from snaps_rt.sheets.events import EventColumns
from snaps_rt.sheets.fields import DATE_FIELDS
from snaps_rt.sheets.findings import Findings
from snaps_rt.sheets.grids import Grid, Row
from snaps_rt.sheets.layout import HEADER_WITHIN, find_layout, header_keys
from snaps_rt.sheets.mapping import DateOrder, Mapping, built_in
from snaps_rt.sheets.refused import REASON
from snaps_rt.sheets.values import Rewriter, habits_of

_FREEREG: Final = "+INFO"
_FREEREG_FLEXIBLE: Final = "+DEF"
_DATE_BEFORE_1900: Final = "00:00:00"  # all that is read of such a date cell in a workbook
_ORDERS: Final = {"dmy": "day first", "mdy": "month first"}
_encode: Final = msgspec.json.Encoder().encode
_encode_sorted: Final = msgspec.json.Encoder(order="sorted").encode


class Entries:
    """Raises if the grid has no header that fits. `id_prefix` goes before every id."""

    def __init__(self, grid: Grid, mapping: Mapping, id_prefix: str, findings: Findings) -> None:
        top = list(islice(grid.rows(), HEADER_WITHIN)) or [Row(0, [""])]
        if not mapping.sheet and top[0].cells[0].upper() == _FREEREG:
            if any(row.cells[0].upper() == _FREEREG_FLEXIBLE for row in top):
                raise InvalidInputError("FreeREG's flexible format (+DEF) needs its own --mapping")
            mapping = msgspec.structs.replace(built_in("freereg"), date_order=mapping.date_order)
        self._grid = grid
        self._mapping = mapping
        self._layout = find_layout(top, mapping)
        self._blanks = frozenset(map(plain, mapping.blanks))
        headers = [] if self._layout.is_mapped else self._layout.columns
        self._events = EventColumns(headers, set(self._layout.fields))
        self._dittos = Dittos(self._layout, self._blanks, self._events.columns)
        self._id_prefix = id_prefix
        self._findings = findings
        self._ids: Counter[str] = Counter()
        self._overlong: list[int] = []  # lines
        self._repeats: list[str] = []  # ids that a mapping built, and that needed a number

    def pieces(self) -> Iterator[Piece]:
        grid, layout = self._grid, self._layout
        try:
            habits = habits_of(self._dates())
        except InvalidInputError as error:
            yield Piece(grid.name, 0, b"", str(error))
            return
        if not grid.encoding.lower().startswith("utf") and not self._mapping.encoding:
            self._note_encoding()
        if habits.day_numbers:
            self._note("its dates are read as Excel's day numbers, but 1400 to 2099 as years")
        order = self._mapping.date_order or habits.order
        rewriter = Rewriter(self._mapping.words, habits._replace(order=order))
        heading = [row.cells for row in layout.heading]
        for row in self._rows():
            problem = self._misfit(row)
            cells = row.cells if problem else self._dittos.written_out(row.cells)
            if found := problem or self._read(cells, row.cells, rewriter):
                self._dittos.above = [] if problem else cells
                text, problem = (found, "") if isinstance(found, bytes) else (b"", found)
                origin = Origin(heading, self._dittos.cut_off(cells), grid.separator)
                yield Piece(grid.name, row.line, text, problem, origin)
        if not layout.is_mapped and (strange := list(layout.strange_columns(self._events.used))):
            self._note(f"not understood, and kept under `extra`: {', '.join(strange)}")
        self._note_order(rewriter, order)
        self._note_rows()

    def _rows(self) -> Iterator[Row]:
        layout, comments = self._layout, tuple(self._mapping.comments)
        header = layout.heading[-1] if layout.heading else Row(0, [])
        for row in self._grid.rows():
            if row.cells == header.cells or row.cells[0].startswith(comments):
                continue
            if layout.is_header(row.cells):
                if header_keys(row.cells) != header_keys(header.cells):
                    first, second = sorted((header.line, row.line))
                    raise InvalidInputError(
                        f"lines {first} and {second} are different headers; "
                        "give each table a sheet of its own, with a header of one row"
                    )
            elif row.line > header.line:
                cells = [each for each in row.cells if not each.startswith(REASON)]
                self._findings.partial |= len(cells) < len(row.cells)
                yield row._replace(cells=cells)

    def _padded(self, cells: list[str]) -> list[str]:
        if self._blanks:
            cells = [
                "" if cell and plain(cell).strip('"') in self._blanks else cell for cell in cells
            ]
        return cells + [""] * (len(self._layout.columns) - len(cells))

    def _dates(self) -> Iterator[str]:
        """A first pass over the rows. A date that is made of several cells has its own order."""
        whole = (each[0] for each in self._layout.templates(DATE_FIELDS) if len(each) == 1)
        columns = {*whole, *self._events.dates}
        for row in self._rows():
            yield from (cell for position, cell in enumerate(row.cells) if position in columns)

    def _misfit(self, row: Row) -> str:
        """Why its cells may not be under their own headers."""
        width, separator = len(self._layout.columns), self._grid.separator
        if row.problem and not row.has_dittos:
            return row.problem
        if any(row.cells[width:]):
            if self._layout.has_header:
                return f"it has more cells than the header's {width}; is a {separator!r} unquoted?"
            self._overlong.append(row.line)
        if len(row.cells) < width and any(cell[:1] == cell[-1:] == separator for cell in row.cells):
            return 'two ditto marks (") make one cell; write out what they stand for'
        return ""

    def _read(self, cells: list[str], typed: list[str], rewriter: Rewriter) -> bytes | str | None:
        """The certificate, the reason why there is none, or None for a row that is skipped.

        `typed` is the row with its ditto marks.
        """
        if problem := self._dittos.problem(cells):
            return problem
        padded = self._padded(cells)
        values, has_entry = self._layout.values(padded)
        if not has_entry:
            others = " ".join(text for path, text in values.items() if path[0] == "extra")
            if any(map(str.isalpha, others)):
                return "no column that makes a certificate is filled in"
            self._findings.skipped += 1
            return None
        states_kind = ("kind",) in self._layout.fields
        build = partial(document, states_kind=states_kind, dated_kind=self._events.kind(padded))
        written, reordered = dict(values), rewriter.reordered
        rewriter.rewrite(values)
        found = build(values)
        # The order of day and month comes from other rows, which an id must not depend on.
        content = build(written) if rewriter.reordered > reordered else found
        # Nor does it depend on these, which repeat cells that it has taken in.
        added = self._events.values(padded, found.get("kind"), found.get("event"))
        rewriter.rewrite(added)
        for position, (cell, mark) in enumerate(zip(cells, typed, strict=True)):
            if cell != mark:
                added["extra", f"{self._layout.name_of(position)} as typed"] = mark
        values |= added
        if any(
            text == _DATE_BEFORE_1900 and path[-1] in DATE_FIELDS for path, text in values.items()
        ):
            return "a date cell from before 1900 cannot be read; save the dates as text"
        self._findings.count(values)
        try:
            return self._identified(build(values) if added else found, content)
        except UnicodeEncodeError:
            return f"it has bytes that are not {self._grid.encoding}; see --encoding"

    def _identified(self, found: Document, content: Document) -> bytes | str:
        """An id that is made here is made unique: registers repeat numbers, and even entries."""
        layout, key = self._layout, found.pop("id", "")
        if ("id",) in layout.fields and not layout.is_mapped:
            return _encode({"id": self._id_prefix + key, **found}) if key else "`id` is blank"
        if self._ids[key] and "revision" not in found:
            self._repeats.append(key)
        key = key or hashlib.blake2b(_encode_sorted(content), digest_size=10).hexdigest()
        if "revision" not in found:
            self._ids[key] += 1
            key += f"#{self._ids[key]}" if self._ids[key] > 1 else ""
        return _encode({"id": self._id_prefix + key, **found})

    def _note_encoding(self) -> None:
        cells = (cell for row in self._rows() for cell in row.cells)
        if example := next((cell for cell in cells if not cell.isascii()), None):
            self._note(
                f"read as {self._grid.encoding}; if {example[:40]!r} looks wrong, give --encoding"
            )

    def _note_order(self, rewriter: Rewriter, order: DateOrder | None) -> None:
        if order and rewriter.reordered and not self._mapping.date_order:
            dates = counted(rewriter.reordered, "date")
            self._note(f"{dates} like 03/04/1861 read {_ORDERS[order]}, as its other dates are")
        elif rewriter.left_open:
            dates = counted(rewriter.left_open, "date")
            self._note(f"{dates} like 03/04/1861 could be either day; give --date-order")

    def _note_rows(self) -> None:
        if self._overlong:
            self._note(
                f"{counted(len(self._overlong), 'row')} with more cells than the layout, from line "
                f"{self._overlong[0]}; an unquoted {self._grid.separator!r} moves those after it"
            )
        if self._repeats:
            self._note(
                f"{counted(len(self._repeats), 'row')} with the id of an earlier one, such as "
                f"{self._repeats[0]!r}, numbered from #2 in order; sorting the rows would swap them"
            )
        if self._dittos.copied:
            self._note(f"{counted(self._dittos.copied, 'ditto mark')} read as the cell above")
        if self._dittos.kept_as_names:
            cells = counted(self._dittos.kept_as_names, "cell")
            self._note(f"'Do' is read as a name in {cells}; if it means ditto, write 'Do.'")

    def _note(self, note: str) -> None:
        self._findings.notes.append(f"{self._grid.name}: {note}")
