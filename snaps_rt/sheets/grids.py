"""The cells of a delimited text or a workbook, as trimmed text."""

import codecs
import csv
import datetime
import io
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Final, NamedTuple

from snaps_rt.errors import InvalidInputError

WORKBOOK_MAGIC: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SEPARATORS: Final = ",;\t|"
LONGEST_LINE: Final = 1 << 20  # characters
# Windows-1250 is left out: it cannot be told from Windows-1252 by a few names.
_ENCODINGS: Final = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252".split()
_CYRILLIC_WORD: Final = re.compile(rb"[\xc0-\xff]{3}")  # or a lone "ë" may be taken for "л"
# How a spreadsheet is told that a cell is text, and no formula or number.
_AS_TEXT: Final = re.compile(r"""'([=+@-].*)|="([^"]*)\"""", re.DOTALL)
_STRAY_QUOTE: Final = 'a quotation mark (") is not closed, or is not doubled within a quoted cell'


class Row(NamedTuple):
    line: int
    cells: list[str]
    problem: str = ""  # then `cells` is the line as it stands
    has_dittos: bool = False  # its stray quotes are cells, for a reader that knows their meaning


class Grid(NamedTuple):
    name: str
    rows: Callable[[], Iterator[Row]]  # those that are not empty, from the top each time
    separator: str = ","
    encoding: str = "utf-8"


def check_encoding(encoding: str | None) -> None:
    try:
        " ".encode(encoding or "utf-8")
    except LookupError, ValueError:
        raise InvalidInputError(f"{encoding!r} is no encoding; try one such as cp1250") from None


def text_grid(content: IO[bytes], name: str, encoding: str | None) -> Grid:
    return next(text_grids(content, name, encoding))


def text_grids(content: IO[bytes], name: str, encoding: str | None) -> Iterator[Grid]:
    """One for each separator, the likeliest first: in a short text only the header can tell.

    `content` must be seekable.
    """
    import chardet
    import clevercsv

    if content.read(3) == codecs.BOM_UTF8:  # as in a file of refused rows, whatever its source was
        encoding = "utf-8-sig"
    content.seek(0)
    chunks = iter(partial(content.read, 4096), b"")
    telling = chain(islice(chunks, 1), (chunk for chunk in chunks if not chunk.isascii()))
    if not encoding:
        sample = b"".join(islice(telling, 64))
        known = [*_ENCODINGS, "cp1251"] if _CYRILLIC_WORD.search(sample) else _ENCODINGS
        encoding = chardet.detect(sample, include_encodings=known)["encoding"]
    if encoding is None:
        raise InvalidInputError("this is not text, a workbook or JSON")
    text = io.TextIOWrapper(content, encoding, errors="surrogateescape")
    text.seek(0)
    top = text.read(16_000).encode(errors="replace").decode().replace("\0", "")
    dialect = clevercsv.Detector().detect(top, delimiters=list(SEPARATORS))
    for separator in dict.fromkeys([(dialect and dialect.delimiter) or ",", *SEPARATORS]):
        yield Grid(name, partial(_text_rows, text, separator), separator, encoding)


def _text_rows(text: IO[str], separator: str) -> Iterator[Row]:
    """A stray quote costs only its own line: those that it swallowed are read again."""
    text.seek(0)
    again: deque[str] = deque()
    taken: list[str] = []

    def next_line() -> str:
        taken.append(again.popleft() if again else text.readline(LONGEST_LINE))
        return taken[-1]

    number, width = 1, 0  # the width is that of the row before
    while True:
        lines = iter(next_line, "")
        try:
            for cells in csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True):
                if _is_joined_by_dittos(taken, separator, len(cells), width):
                    raise csv.Error
                if any(cells := list(map(_trimmed, cells))):
                    yield Row(number, cells)
                    width = len(cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if cells := _with_dittos(taken[0], separator):
                yield Row(number, cells, _STRAY_QUOTE, has_dittos=True)
                width = len(cells)
            else:
                yield Row(number, _loosely_split(taken[0], separator), _STRAY_QUOTE)
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _is_joined_by_dittos(lines: list[str], separator: str, width: int, usual: int) -> bool:
    """Two ditto marks pass for the quotes of one cell, in one whole row or in two."""
    if len(lines) == 1:
        return width < usual and len(_with_dittos(lines[0], separator)) == usual
    ends = ([cell.strip() for cell in line.split(separator)] for line in (lines[0], lines[-1]))
    return all('"' in cells and (len(cells) >= width > 2 or len(cells) == usual) for cells in ends)


def _with_dittos(line: str, separator: str) -> list[str]:
    """Its cells, if each `"` that stands alone is one. Empty if the line is still no row."""
    parts = ['""""' if part.strip() == '"' else part for part in line.split(separator)]
    try:
        lines = [separator.join(parts)]
        [cells] = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    except csv.Error:
        return []
    return list(map(_trimmed, cells))


def _loosely_split(line: str, separator: str) -> list[str]:
    line = line.rstrip("\n")
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.split(separator)
    return next(csv.reader([line], delimiter=separator), [""])


def workbook_grids(content: IO[bytes], name: str, largest: int) -> Iterator[Grid]:
    """Each visible worksheet in turn. `largest` limits the bytes once unzipped."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(content):
            size = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
            if size > largest:
                raise InvalidInputError(f"a workbook may be at most {largest:,} bytes, unzipped")
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        shown = [
            each.name
            for each in workbook.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        ]
        for title in shown:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            if sheet.start is not None:
                rows = partial(_sheet_rows, sheet.iter_rows, sheet.start[1])
                yield Grid(name if len(shown) == 1 else f"{name}[{title}]", rows)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InvalidInputError(f"this cannot be read as a workbook: {error}") from None


def _sheet_rows(rows: Callable[[], Iterator[Sequence[object]]], margin: int) -> Iterator[Row]:
    """Empty columns on the left are put back, so that positions count from column A."""
    for number, values in enumerate(rows(), 1):
        if any(cells := list(map(_cell_text, values))):
            yield Row(number, [""] * margin + cells)


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return _trimmed(str(value))


def _trimmed(cell: str) -> str:
    cell = cell.strip().strip("\ufeff\u200b")
    if cell.startswith(("'", "=")) and (text := _AS_TEXT.fullmatch(cell)):
        return text[1] or text[2]
    return cell
