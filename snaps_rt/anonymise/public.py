"""The public names from which pseudonyms are drawn."""

from collections.abc import Iterable, Iterator, Set
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from typing import Final

from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.particulars import read_sex
from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.fields import squashed
from snaps_rt.sheets.grids import Row, text_grid
from snaps_rt.sheets.layout import HEADER_WITHIN

FEMALE: Final = "female"
MALE: Final = "male"
SURNAME: Final = "surname"
PLACE: Final = "place"

PublicNames = dict[str, list[str]]  # folded, by pool

_LOCALES: Final = ("en", "en_GB", "en_IE", "en_NZ", "en_US")
_FAKER_LISTS: Final = {
    FEMALE: "first_names_female",
    MALE: "first_names_male",
    SURNAME: "last_names",
}
_COLUMNS: Final = ("forename", "sex", "surname")
_LONGEST_STEM: Final = 7
_PLACE_ENDINGS: Final = "ton ford field bridge dale wick by holm ley worth burn gate".split()


def default_names() -> PublicNames:
    providers = [import_module(f"faker.providers.person.{each}").Provider for each in _LOCALES]
    return _folded(
        (pool, name)
        for pool, attribute in _FAKER_LISTS.items()
        for provider in providers
        for name in getattr(provider, attribute)
    )


def read_names(path: Path) -> PublicNames:
    """From a table with the columns forename, sex and surname."""
    try:
        with path.open("rb") as file:
            names = _folded(_listed(text_grid(file, str(path), None).rows()))
        for pool, label in (
            (FEMALE, "female forename"),
            (MALE, "male forename"),
            (SURNAME, SURNAME),
        ):
            if not names[pool]:
                raise InvalidInputError(f"it has no {label}")
    except (InvalidInputError, UnicodeError) as error:
        raise InvalidInputError(f"{path}: {error}") from None
    return names


def place_names(names: PublicNames, taboo: Set[str]) -> PublicNames:
    """A surname and an ending. No source surname, which would show through."""
    stems = [name for name in names[SURNAME] if len(name) <= _LONGEST_STEM and name not in taboo]
    places = map("".join, zip(stems, cycle(_PLACE_ENDINGS)))
    return {PLACE: list(places) or list(_PLACE_ENDINGS)}


def _listed(rows: Iterator[Row]) -> Iterator[tuple[str, str]]:
    positions = _positions(rows)
    for row in rows:
        if row.problem:
            raise InvalidInputError(f"line {row.line}: {row.problem}")
        forename, sex, surname = ("".join(row.cells[at : at + 1]) for at in positions)
        if pool := read_sex(sex):
            yield pool, forename
        yield SURNAME, surname


def _positions(rows: Iterator[Row]) -> list[int]:
    for row in islice(rows, HEADER_WITHIN):
        header = list(map(squashed, row.cells))
        if set(_COLUMNS) <= set(header):
            return list(map(header.index, _COLUMNS))
    raise InvalidInputError(f"expected CSV whose header has the columns {', '.join(_COLUMNS)}")


def _folded(listed: Iterable[tuple[str, str]]) -> PublicNames:
    found: dict[str, set[str]] = {FEMALE: set(), MALE: set(), SURNAME: set()}
    for pool, name in listed:
        words = read_surnames(name) if pool == SURNAME else read_forenames(name)
        found[pool].update(word for word in words[:1] if word.isalpha() and len(word) > 2)
    return {pool: sorted(names) for pool, names in found.items()}
