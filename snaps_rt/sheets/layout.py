"""Finding a sheet's header, and taking from each row the text of each field."""

import re
from collections.abc import Collection, Iterator
from fnmatch import translate
from typing import Final, NamedTuple

from snaps_rt.certificates.numerals import plain
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.events import event_column
from snaps_rt.sheets.fields import Path, nearest_field, path_of, squashed
from snaps_rt.sheets.grids import Row
from snaps_rt.sheets.mapping import PLACEHOLDER, Fields, Mapping, Sheet, listed

HEADER_WITHIN: Final = 30  # rows that are not empty
_YEAR: Final = re.compile(r"\b\d{4}\b")
_UNIT: Final = re.compile(r" [^\W\d]+\.? ?")

Template = tuple[str | int, ...]  # text, and the positions of columns from 0
Templates = dict[Path, list[Template]]
Condition = list[tuple[int, re.Pattern[str]]]


class Layout(NamedTuple):
    columns: list[str]
    heading: list[Row]  # the rows that a file of this layout must start with
    fields: Templates
    cases: list[tuple[Condition, Templates]]
    is_mapped: bool
    has_header: bool = True

    def values(self, cells: list[str]) -> tuple[dict[Path, str], bool]:
        """Each field that is not blank, and whether the row says more than its number.

        A cell that no field took goes under `extra`.
        """
        fields = self.fields
        for condition, replacements in self.cases:
            if all(pattern.match(plain(cells[column])) for column, pattern in condition):
                fields = fields | replacements
        values: dict[Path, str] = {}
        taken: set[int] = set()
        has_entry = False
        for path, templates in fields.items():
            for template in templates:
                used = [part for part in template if isinstance(part, int)]
                if text := _filled(template, cells, used):
                    values[path] = text
                    taken.update(used)
                    has_entry = has_entry or (bool(used) and path[0] not in ("id", "extra"))
                    break
        for position, cell in enumerate(cells):
            if cell and position not in taken:
                values.setdefault(("extra", self.name_of(position)), cell)
        return values, has_entry

    def templates(self, names: Collection[str] = ()) -> Iterator[Template]:
        """Those of the fields with these last names, or of all but `extra`."""
        for fields in (self.fields, *(fields for _, fields in self.cases)):
            for path, templates in fields.items():
                if path[0] != "extra" and (not names or path[-1] in names):
                    yield from templates

    def columns_of(self, names: Collection[str] = ()) -> set[int]:
        return {part for each in self.templates(names) for part in each if isinstance(part, int)}

    def is_header(self, cells: list[str]) -> bool:
        """Its own header again, in any order, or in the flat layout any other."""
        if not self.has_header or any(cell[:1].isdigit() for cell in cells):
            return False
        if sorted(header_keys(cells)) == sorted(header_keys(self.columns)):
            return True
        known = 0 if self.is_mapped else sum(path_of(cell) is not None for cell in cells if cell)
        return known > 1 and 2 * known > sum(map(bool, cells))

    def name_of(self, position: int) -> str:
        name = self.columns[position] if position < len(self.columns) else ""
        is_apt = name and self.columns.index(name) == position
        return name if is_apt else f"{name} (column {position + 1})".strip()

    def strange_columns(self, used: set[int]) -> Iterator[str]:
        """Those of the flat layout that no field takes, each with a suggestion if there is one."""
        taken = used | {templates[0][0] for templates in self.fields.values()}
        for position, name in enumerate(self.columns):
            if name and position not in taken:
                near = None if path_of(name) else nearest_field(name)
                yield f"`{self.name_of(position)}`" + (f" (did you mean `{near}`?)" if near else "")


def header_keys(cells: list[str]) -> list[str]:
    return [squashed(cell) or cell for cell in cells if cell]


def _filled(template: Template, cells: list[str], used: list[int]) -> str:
    if len(template) == 1:
        return cells[used[0]] if used else str(template[0])
    if not any(cells[position] for position in used):
        return ""
    parts = [cells[part] if isinstance(part, int) else part for part in template]
    # A unit goes with its blank number, as in "{Years} yr {Months} mo".
    text = "".join(
        part
        for before, part, source in zip(["start", *parts], parts, template, strict=False)
        if before or isinstance(source, int) or not _UNIT.fullmatch(part)
    )
    return " ".join(text.split()).strip(", ")


def find_layout(top: list[Row], mapping: Mapping) -> Layout:
    if not mapping.sheet:
        return _flat_layout(top)
    complaints = []
    for sheet in mapping.sheet:
        for position, row in enumerate(top[:1] if sheet.columns else top):
            missing = _missing(sheet, row)
            if not missing:
                return _mapped_layout(sheet, top[: position + 1])
            complaints.append(missing)
    lacking = ", ".join(f"`{name}`" for name in min(complaints, key=len)[:5])
    raise InvalidInputError(f"no sheet of the mapping fits: the nearest looks for {lacking}")


def _flat_layout(top: list[Row]) -> Layout:
    def known(row: Row) -> Templates:
        found: Templates = {}
        for position, cell in enumerate(row.cells):
            if path := path_of(cell):
                found.setdefault(path, [(position,)])
        return found

    def understood(row: Row) -> int:
        return len(known(row)) + sum(not path_of(cell) for cell in filter(event_column, row.cells))

    header = max(top, key=understood)
    if understood(header) < 2:
        raise InvalidInputError(
            "it is not JSON, and has no header row with columns such as `id`, `kind` and "
            "`child_forename`; for a register with columns of its own, give --mapping"
        )
    return Layout(header.cells, [header], known(header), [], is_mapped=False)


def _references(sheet: Sheet) -> Iterator[str]:
    for fields in sheet.all_fields():
        for templates in fields.values():
            yield from PLACEHOLDER.findall(" ".join(listed(templates)))
    for case in sheet.case:
        yield from case.where


def _missing(sheet: Sheet, row: Row) -> list[str]:
    """What keeps this row from being the sheet's header, or its first row if it has none."""
    if sheet.columns:
        cells = set(map(plain, row.cells))
        return [cell for cell in sheet.first_row_has if plain(cell) not in cells]
    references = list(dict.fromkeys(_references(sheet)))
    if names := [name for name in references if not name.isdigit()]:
        return [name for name in names if not _positions(name, row.cells)]
    # With positions alone, the header is the first row that is more than a title.
    widest = max(map(int, references), default=0)
    if len(row.cells) < widest or 2 * sum(map(bool, row.cells)) < widest:
        return [f"{widest} columns"]
    if any(map(_YEAR.search, row.cells)) and len(list(filter(None, row.cells))) > 2:
        raise InvalidInputError(
            f"line {row.line} looks like an entry; with no header, the mapping needs `columns`"
        )
    return []


def _positions(name: str, columns: list[str]) -> list[int]:
    """A remark in brackets at the end of a header may be left out of its name."""
    key = squashed(name)
    if not key:  # such as "#"
        return [position for position, column in enumerate(columns) if column == name]
    exact = [position for position, column in enumerate(columns) if squashed(column) == key]
    return exact or [
        position
        for position, column in enumerate(columns)
        if squashed(column.partition("(")[0]) == key
    ]


def _mapped_layout(sheet: Sheet, top: list[Row]) -> Layout:
    columns = sheet.columns or top[-1].cells

    def position(reference: str) -> int:
        found = [int(reference) - 1] if reference.isdigit() else _positions(reference, columns)
        if len(found) > 1:
            numbers = " or ".join(f"{{{each + 1}}}" for each in found)
            raise InvalidInputError(f"several columns are called `{reference}`; write {numbers}")
        if not found or not 0 <= found[0] < len(columns):
            raise InvalidInputError(
                f"the mapping names the column `{reference}`, and there is none"
            )
        return found[0]

    def template(text: str) -> Template:
        parts = enumerate(PLACEHOLDER.split(text))
        return tuple(position(part) if at % 2 else part for at, part in parts if part) or ("",)

    def bound(fields: Fields) -> Templates:
        return {
            path_of(field) or (): list(map(template, listed(texts)))
            for field, texts in fields.items()
        }

    cases = [
        (
            [(position(name), _any_of(listed(globs))) for name, globs in case.where.items()],
            bound(case.fields),
        )
        for case in sheet.case
    ]
    heading = top[-1:] if not sheet.columns or sheet.first_row_has else []
    return Layout(columns, heading, bound(sheet.fields), cases, True, not sheet.columns)


def _any_of(globs: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(translate(plain(glob)) for glob in globs))
