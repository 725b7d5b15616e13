"""A query, checked and read in the way that certificates are, so that the two agree."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.particulars import read_sex
from snaps_rt.certificates.words import fold
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.mention import FEMALE, KINDS, MALE
from snaps_rt.search.query import MAX_LIMIT, MAX_TEXT_LENGTH, Query

LAST_YEAR: Final = 9999
MAX_RADIUS_KM: Final = 20_000
RELATIONS: Final = ("father", "mother", "spouse")


class Name(NamedTuple):
    """Of a relative. One part may be empty."""

    relation: str
    forename: str
    surnames: tuple[str, ...]


class Terms(NamedTuple):
    """Empty, 0 or None for what was not asked."""

    forename: str
    middle_name: str
    surnames: tuple[str, ...]
    kind: int | None
    sex: int
    years: tuple[int, int] | None
    place: str
    radius: float = 0.0  # km
    relatives: tuple[Name, ...] = ()
    is_swapped: bool = False

    @property
    def borne_together(self) -> tuple[str, ...]:
        """The names in "Ross or Mackay"; none for "de la Roca", which is one name read two ways."""
        names: tuple[str, ...] = ()
        for surname in self.surnames:
            if not any(name.endswith(surname) for name in names):
                names += (surname,)
        return names if len(names) > 1 else ()

    def swapped(self) -> Terms:
        """As if each name had been typed in the other's box."""
        forenames = read_forenames(self.surnames[0]) or self.surnames
        return self._replace(
            forename=forenames[0],
            middle_name="",
            surnames=(self.forename + self.middle_name,),
            is_swapped=True,
        )


def read_terms(query: Query) -> Terms:
    _check_limits(query)
    forenames, surnames = _names(query, "")
    relatives = tuple(_relatives(query))
    for field, names in (("forename", forenames), ("surname", surnames)):
        if not names and not relatives:
            raise InvalidInputError(f"`{field}` is needed, unless a parent or spouse is named")
    if not surnames and not any(relative.surnames for relative in relatives):
        raise InvalidInputError("a `surname` is needed: the person's own, or a relative's")
    if query.kind and query.kind not in KINDS:
        raise InvalidInputError("`kind` must be birth, death or marriage")
    return Terms(
        forename=forenames[0] if forenames else "",
        middle_name=forenames[1] if len(forenames) > 1 else "",
        surnames=surnames,
        kind=KINDS.index(query.kind) if query.kind else None,
        sex=_sex(query.sex) if query.sex else 0,
        years=_years(query.year_from, query.year_to),
        place=fold(_text(query, "place")),
        radius=float(query.radius or 0),
        relatives=relatives,
    )


def _relatives(query: Query) -> Iterator[Name]:
    for relation in RELATIONS:
        forenames, surnames = _names(query, f"{relation}_")
        if forenames or surnames:
            yield Name(relation, forenames[0] if forenames else "", surnames)


def _names(query: Query, prefix: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """One person's forenames and surnames."""
    return _read(query, f"{prefix}forename", read_forenames), _read(
        query, f"{prefix}surname", read_surnames
    )


def _read(query: Query, field: str, reader: Callable[[str], tuple[str, ...]]) -> tuple[str, ...]:
    text = _text(query, field)
    names = reader(text) if text else ()
    if text and not names:
        raise InvalidInputError(f"`{field}` must be a name, not a blank or a placeholder")
    return names


def _text(query: Query, field: str) -> str:
    text = getattr(query, field) or ""
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidInputError(f"`{field}` may have at most {MAX_TEXT_LENGTH} characters")
    return text


def _check_limits(query: Query) -> None:
    if not 1 <= query.limit <= MAX_LIMIT:
        raise InvalidInputError(f"`limit` must be from 1 to {MAX_LIMIT}")
    if query.radius is not None and not 0 < query.radius <= MAX_RADIUS_KM:
        raise InvalidInputError(f"`radius` must be over 0 and at most {MAX_RADIUS_KM:,} km")
    for field, year in (("year_from", query.year_from), ("year_to", query.year_to)):
        if year is not None and not 1 <= year <= LAST_YEAR:
            raise InvalidInputError(f"`{field}` must be from 1 to {LAST_YEAR}")


def _sex(text: str) -> int:
    sex = read_sex(text)
    if sex is None:
        raise InvalidInputError("`sex` must be M or F")
    return MALE if sex == "male" else FEMALE


def _years(first: int | None, last: int | None) -> tuple[int, int] | None:
    if first and last and first > last:
        raise InvalidInputError("`year_from` must not be later than `year_to`")
    return (first or 1, last or LAST_YEAR) if first or last else None
