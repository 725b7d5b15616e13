"""Choosing the families that the demo shows, and the searches that find them."""

from typing import Final

from msgspec.structs import asdict
from snaps_rt_api.watching.example import Example

from snaps_rt.engine import queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.pedigree.views import Pedigree
from snaps_rt.search.query import Query

_CONSIDERED: Final = 500
_SHORTLIST: Final = 10
_RELATIVES_ON_A_SCREEN: Final = 22
_RELATIVES_IN_A_DRAWING: Final = 45


class Showcase:
    def __init__(self) -> None:
        self._shortlist: list[Pedigree] = []

    def choose(self, collection: Collection, people: list[int]) -> Pedigree:
        """Shortlist some of them for the web app, and give the one best suited to a terminal."""
        families = [
            queries.pedigree(collection, person, condition="breast")
            for person in people[-_CONSIDERED:]
        ]
        self._shortlist = sorted(families, key=_appeal_as_a_drawing, reverse=True)[:_SHORTLIST]
        return max(families, key=_appeal_as_text)

    def example(self, collection: Collection) -> Example | None:
        """The search is tried each time, as a namesake may have come in since the last."""
        for family in self._shortlist:
            query, person = half_remembered(family), collection.people.find(family.person).id
            if [hit.person for hit in searching.search(collection, query).results[:1]] == [person]:
                relatives = len(queries.pedigree(collection, person).people) - 1
                return Example(_as_parameters(query), person, relatives)
        return None


def half_remembered(family: Pedigree) -> Query:
    """The person's name less a letter, with a rough year and the place."""
    person = family.people[0]
    surname = person.surname or ""
    query = Query(person.forename or "", surname[:-2] + surname[-1:], limit=3)
    if person.birth and person.birth.year:
        query.kind, query.place = "birth", person.birth.place
        query.year_from, query.year_to = person.birth.year - 2, person.birth.year + 2
    return query


def _as_parameters(query: Query) -> dict[str, str]:
    return {name: str(value) for name, value in asdict(query).items() if value and name != "limit"}


def _is_findable(family: Pedigree) -> tuple[bool, bool]:
    person = family.people[0]
    return bool(person.forename and person.surname), person.birth is not None


def _appeal_as_text(family: Pedigree) -> tuple[int, ...]:
    fits = len(family.people) <= _RELATIVES_ON_A_SCREEN
    return *_is_findable(family), fits, len({relative.relation for relative in family.people})


def _appeal_as_a_drawing(family: Pedigree) -> tuple[int, ...]:
    size, generations = len(family.people), len({each.generation for each in family.people})
    is_large = generations >= 3 and size > _RELATIVES_ON_A_SCREEN
    affected = sum(count.affected for count in family.affected)
    fits = size <= _RELATIVES_IN_A_DRAWING
    return *_is_findable(family), is_large, affected > 0, fits, affected, generations, size
