"""The country round the place asked for: which places score as near it, or lie within a radius."""

from typing import Final

from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.gazetteer import Gazetteer, kilometres, shortest
from snaps_rt.search.terms import Terms

NEXT_DOOR: Final = 80  # the similarity of another place at no distance
REACH_KM: Final = 60  # at which it has fallen to 0


class Vicinity:
    def __init__(self, gazetteer: Gazetteer, terms: Terms, alike: dict[int, int]) -> None:
        """`alike` are the places whose names are like the one asked for."""
        self._gazetteer = gazetteer
        self._centre = gazetteer.meanings(terms.place)[0]
        self._radius = terms.radius
        self._alike = alike

    def closeness(self, place: int) -> int:
        points = self._gazetteer.meanings_of(place)
        if len(points) != 1:
            return 0
        return max(round(NEXT_DOOR * (1 - kilometres(self._centre, points[0]) / REACH_KM)), 0)

    def is_within_radius(self, place: int) -> bool:
        """An ambiguous name is, if any of its meanings is; an unlisted one, if spelt alike."""
        points = self._gazetteer.meanings_of(place)
        return shortest(self._centre, points) <= self._radius if points else place in self._alike


def vicinity_of(gazetteer: Gazetteer, terms: Terms, alike: dict[int, int]) -> Vicinity | None:
    """None if the place cannot be put on the map, which a radius needs."""
    meanings = len(gazetteer.meanings(terms.place)) if terms.place and gazetteer.size else 0
    if meanings == 1:
        return Vicinity(gazetteer, terms, alike)
    if not terms.radius:
        return None
    if not gazetteer.size:
        raise InvalidInputError("`radius` needs a gazetteer; `snaps-rt gazetteer load` adds one")
    if not meanings:
        raise InvalidInputError("`radius` needs a `place` that is in the gazetteer")
    raise InvalidInputError(
        f"`radius` needs one `place`, and the gazetteer has {meanings} of that name; "
        'add a town or county near it, as in "Kilmuir, Portree"'
    )
