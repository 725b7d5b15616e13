"""Ditto marks, which stand for the cell above."""

import re
from collections.abc import Collection
from typing import Final

from snaps_rt.certificates.numerals import plain
from snaps_rt.sheets.fields import NAME_FIELDS
from snaps_rt.sheets.layout import Layout

_PLAIN_MARK: Final = r"""["〃“”„″]|ditto\.?|do\.|d[º°]\.?"""
_DITTO: Final = re.compile(rf"[-(\[ ]*(?:(?:{_PLAIN_MARK}|do)(?:[-)\] ]+|$))+", re.IGNORECASE)
_AFTER_A_NAME: Final = re.compile(rf" (?:{_PLAIN_MARK}|(?-i:do))$", re.IGNORECASE)
_MAY_BE_A_NAME: Final = ("Do", "DO")
_CUT_OFF: Final = " (the cell above, in the original)"


class Dittos:
    """It is given a sheet's rows in order. `blanks` are the mapping's, which are never marks."""

    def __init__(self, layout: Layout, blanks: Collection[str], event_columns: set[int]) -> None:
        self.above: list[str] = []  # the last entry, written out; empty if it could not be read
        self.copied = 0  # cells
        self.kept_as_names = 0  # cells
        self._layout = layout
        self._blanks = blanks
        self._needed = layout.columns_of() | event_columns
        self._names = layout.columns_of(NAME_FIELDS)
        self._has_bare_do = False  # where it can be no name, so that it is this sheet's mark

    def written_out(self, cells: list[str]) -> list[str]:
        """A mark with nothing above it stays."""
        marked = [at for at, cell in enumerate(cells) if _DITTO.fullmatch(cell)]
        self._has_bare_do |= any(
            cells[at] in _MAY_BE_A_NAME for at in self._needed.intersection(marked) - self._names
        )
        cells = cells.copy()
        for at in marked:
            above = self.above[at] if at < len(self.above) else ""
            if not self._is_mark(at, cells[at]):
                self.kept_as_names += at in self._names and cells[at] in _MAY_BE_A_NAME
            elif above and not self._is_open(at, above):
                cells[at] = above
                self.copied += 1
        return cells

    def problem(self, cells: list[str]) -> str:
        """Of a row that has been written out."""
        for at, cell in enumerate(cells):
            if cell and at in self._needed and self._is_open(at, cell):
                return (
                    f"`{self._layout.name_of(at)}` has a ditto mark, and there is no telling "
                    "what it stands for; write it out"
                )
        return ""

    def cut_off(self, cells: list[str]) -> list[str]:
        """For a file of refused rows, where a mark would copy from a stranger's entry."""
        return [
            cell + _CUT_OFF if self._is_mark(at, cell) else cell for at, cell in enumerate(cells)
        ]

    def _is_mark(self, at: int, cell: str) -> bool:
        if not _DITTO.fullmatch(cell) or plain(cell) in self._blanks:
            return False
        may_be_meant = cell in _MAY_BE_A_NAME and (at in self._names or at not in self._needed)
        return self._has_bare_do or not may_be_meant

    def _is_open(self, at: int, cell: str) -> bool:
        """In "Ann do.", the surname may be that of the row above, or of the cell beside it."""
        is_part = at in self._names and _AFTER_A_NAME.search(cell) is not None
        return is_part or cell.endswith(_CUT_OFF) or self._is_mark(at, cell)
