"""A query, checked and read in the way that certificates are, so that the two agree."""

from typing import Final, NamedTuple

from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.particulars import read_sex
from snaps_rt.certificates.words import fold
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.mention import FEMALE, KINDS, MALE
from snaps_rt.search.query import MAX_LIMIT, MAX_TEXT_LENGTH, Query

LAST_YEAR: Final = 9999


class Terms(NamedTuple):
    """Empty, 0 or None for what was not asked."""

    forename: str
    middle_name: str
    surnames: tuple[str, ...]
    kind: int | None
    sex: int
    years: tuple[int, int] | None
    place: str
    is_swapped: bool = False

    def swapped(self) -> "Terms":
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
    forenames, surnames = read_forenames(query.forename), read_surnames(query.surname)
    for field, names in (("forename", forenames), ("surname", surnames)):
        if not names:
            raise InvalidInputError(f"`{field}` must be a name, not a blank or a placeholder")
    if query.kind and query.kind not in KINDS:
        raise InvalidInputError("`kind` must be birth, death or marriage")
    return Terms(
        forename=forenames[0],
        middle_name=forenames[1] if len(forenames) > 1 else "",
        surnames=surnames,
        kind=KINDS.index(query.kind) if query.kind else None,
        sex=_sex(query.sex) if query.sex else 0,
        years=_years(query.year_from, query.year_to),
        place=fold(query.place or ""),
    )


def _check_limits(query: Query) -> None:
    if not 1 <= query.limit <= MAX_LIMIT:
        raise InvalidInputError(f"`limit` must be from 1 to {MAX_LIMIT}")
    for field in ("forename", "surname", "place"):
        if len(getattr(query, field) or "") > MAX_TEXT_LENGTH:
            raise InvalidInputError(f"`{field}` may have at most {MAX_TEXT_LENGTH} characters")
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
