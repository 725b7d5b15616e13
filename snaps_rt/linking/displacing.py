"""A better rival displaces a weaker link."""

from typing import Final

from snaps_rt.linking.constraints import TWO_BIRTHS, TWO_DEATHS, obstacle
from snaps_rt.linking.link import Link
from snaps_rt.linking.people import People
from snaps_rt.linking.splitting import Splitter, path_between

MOST_A_COMMAND: Final = 4


class Displacer:
    def __init__(self, people: People, splitter: Splitter) -> None:
        self._people = people
        self._splitter = splitter
        self._displaced: set[tuple[int, int]] = set()

    def begin(self) -> None:
        """Within a command no link is displaced twice, so two rivals cannot take turns for ever."""
        self._displaced.clear()

    def make_room(self, one: int, other: int, score: int) -> bool:
        """Cut a link weaker than `score` that holds a birth or death in the way of this merge."""
        persons = (self._people.holder(one), self._people.holder(other))
        refusal = obstacle(self._people, persons[0], persons[1])
        if refusal not in (TWO_BIRTHS, TWO_DEATHS):
            return False
        weakest: Link | None = None
        for number, person in zip((one, other), persons, strict=True):
            event = (person.profile.births if refusal == TWO_BIRTHS else person.profile.deaths)[0]
            links = path_between(person, number, event.number)
            if not links and number == other:
                links = [link for link in person.links if number in (link.left, link.right)]
            for link in links:
                if link.score < score and _ends(link) not in self._displaced:
                    weakest, score = link, link.score
        return weakest is not None and self.displace(weakest)

    def displace(self, link: Link) -> bool:
        if _ends(link) in self._displaced or len(self._displaced) >= MOST_A_COMMAND:
            return False
        self._displaced.add(_ends(link))
        self._splitter.cut(self._people.holder(link.left), [link])
        return True


def _ends(link: Link) -> tuple[int, int]:
    return min(link.left, link.right), max(link.left, link.right)
