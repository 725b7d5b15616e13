"""Choosing the families that the demo shows, and the searches that find them."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Final

from msgspec.structs import asdict
from snaps_rt_api.watching.example import Example

from snaps_rt.certificates.schema import Certificate
from snaps_rt.commands import Receipt
from snaps_rt.engine import queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.pedigree.cancers import site_named
from snaps_rt.pedigree.views import Pedigree
from snaps_rt.search.query import Query

_SITE: Final = "breast"
_BRIDES: Final = 400
_PATIENTS: Final = 10
_SHORTLIST: Final = 5
_RELATIVES_ON_A_SCREEN: Final = 22
_RELATIVES_IN_A_DRAWING: Final = 45


class Showcase:
    def __init__(self) -> None:
        self._brides: deque[int] = deque(maxlen=_BRIDES)  # who have forebears and children both
        self._patients: deque[int] = deque(maxlen=_PATIENTS)
        self._shortlist: list[Pedigree] = []

    def consider(self, certificate: Certificate, receipt: Receipt) -> None:
        if certificate.kind == "marriage":
            self._brides.append(receipt.people["bride"])
        elif certificate.cause_of_death and site_named(str(certificate.cause_of_death)) == _SITE:
            self._patients.append(receipt.people["deceased"])

    def choose(self, collection: Collection) -> Query:
        """Shortlist families for the web app, and give the search best suited to a terminal."""
        kin = [each for one in self._patients for each in queries.pedigree(collection, one).people]
        people = sorted({*self._brides, *(relative.person for relative in kin)})
        families = [queries.pedigree(collection, person, condition=_SITE) for person in people]

        def best(appeal: Callable[[Pedigree], tuple[int, ...]]) -> Iterator[Pedigree]:
            ranked = sorted(filter(_is_sound, families), key=appeal, reverse=True)
            return (family for family in ranked if _comes_first(collection, family))

        self._shortlist = list(islice(best(_appeal_as_a_drawing), _SHORTLIST))
        return _half_remembered(next(best(_appeal_as_text)))

    def example(self, collection: Collection) -> Example | None:
        """The search is tried each time, as a namesake may have come in since the last."""
        for family in self._shortlist:
            today = queries.pedigree(collection, family.person)
            if _is_sound(today) and _comes_first(collection, family):
                query = _as_parameters(_half_remembered(family))
                return Example(query, today.person, len(today.people) - 1)
        return None


def _is_sound(family: Pedigree) -> bool:
    return not any(relative.impossible for relative in family.people)


def _half_remembered(family: Pedigree) -> Query:
    """The person's name less a letter, with a rough year and the place of their birth or death."""
    person = family.people[0]
    surname = person.surname or ""
    query = Query(person.forename or "", surname[:-2] + surname[-1:], limit=3)
    if (event := person.birth or person.death) and event.year:
        query.kind, query.place = event.kind, event.place
        query.year_from, query.year_to = event.year - 2, event.year + 2
    return query


def _comes_first(collection: Collection, family: Pedigree) -> bool:
    """And not by a tie."""
    person = family.people[0]
    if not (person.forename and person.surname):
        return False
    hits = searching.search(collection, _half_remembered(family)).results
    leaders = [hit.person for hit in hits if hit.score == hits[0].score]
    return leaders == [collection.people.find(person.person).id]


def _as_parameters(query: Query) -> dict[str, str]:
    return {name: str(value) for name, value in asdict(query).items() if value and name != "limit"}


def _appeal_as_text(family: Pedigree) -> tuple[int, ...]:
    has_birth = family.people[0].birth is not None
    fits = len(family.people) <= _RELATIVES_ON_A_SCREEN
    return has_birth, fits, len({relative.relation for relative in family.people})


def _appeal_as_a_drawing(family: Pedigree) -> tuple[int, ...]:
    size, generations = len(family.people), len({each.generation for each in family.people})
    is_large = generations >= 3 and size > _RELATIVES_ON_A_SCREEN
    affected = sum(count.affected for count in family.affected)
    return is_large, affected > 0, size <= _RELATIVES_IN_A_DRAWING, affected, generations, size
