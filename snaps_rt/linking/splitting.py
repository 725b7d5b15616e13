"""Taking links back, along with every link that rested on them."""

from typing import Final

from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.evidence import SURE
from snaps_rt.linking.link import COUPLE, PARENT, PARTNER, SIBLING, Link
from snaps_rt.linking.mention import NEWLYWED, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person

LARGEST_DISSOLVED: Final = 40


class Splitter:
    """Both ends of each link that is cut go on the agenda, to be resolved again."""

    def __init__(self, people: People, agenda: Agenda) -> None:
        self._people = people
        self._agenda = agenda

    def cut(self, person: Person, links: list[Link]) -> None:
        if links:
            suspects: dict[int, None] = {}  # a mention of each relative, in a fixed order
            self._cut(person, links, suspects)
            self._follow(suspects)

    def cut_doubtful(self, number: int) -> bool:
        """Cut the unsure links that were made for this mention. True if there were any."""
        person = self._people.holder(number)
        links = [link for link in person.links if link.left == number and link.score < SURE]
        self.cut(person, links)
        return bool(links)

    def isolate(self, number: int) -> None:
        person = self._people.holder(number)
        self.cut(person, [link for link in person.links if number in (link.left, link.right)])

    def dissolve_round(self, number: int) -> None:
        """Cut every link of this mention's person, since any may rest on its pooled values."""
        person = self._people.holder(number)
        if len(person.mentions) <= LARGEST_DISSOLVED:
            self.cut(person, person.links)
        else:
            self.isolate(number)  # one voice among so many decided nothing

    def _follow(self, suspects: dict[int, None]) -> None:
        while suspects:
            number, _ = suspects.popitem()
            person = self._people.holder(number)
            if links := self._unfounded(person) or self._joining_two_families(person):
                self._cut(person, links, suspects)

    def _cut(self, person: Person, links: list[Link], suspects: dict[int, None]) -> None:
        ends = {number for link in links for number in (link.left, link.right)}
        parts = pieces(person, links)
        parts[0].waiting = person.waiting
        self._people.replace(person, parts)
        largest = max(parts, key=lambda part: len(part.mentions))
        for part in parts:
            suspects[part.id] = None
            for mention in part.mentions:
                if mention.number in ends or mention.same:
                    self._agenda.add_all(mention)
                # Any link that the split undermines has an end among a smaller piece's relatives.
                if part is not largest:
                    for number in (mention.father, mention.mother, mention.child):
                        if number:
                            suspects[number] = None
                    suspects.update(dict.fromkeys(mention.partners))

    def _unfounded(self, person: Person) -> list[Link]:
        """Links made because of a relative in common, who is no longer one person."""
        if not person.links:
            return []
        mentions = {mention.number: mention for mention in person.mentions}
        return [
            link
            for link in person.links
            if not self._founded(link.basis, mentions[link.left], mentions[link.right])
        ]

    def _founded(self, basis: int, left: Mention, right: Mention) -> bool:
        if basis in (COUPLE, PARTNER):
            return self._share(left.partners, right.partners)
        if basis == SIBLING:
            return self._share((left.father, left.mother), (right.father, right.mother))
        return basis != PARENT or self._share((left.child,), (right.child,))

    def _share(self, mine: tuple[int, ...], theirs: tuple[int, ...]) -> bool:
        owner = self._people.owner
        return any(owner(one) == owner(other) for one in mine if one for other in theirs)

    def _joining_two_families(self, person: Person) -> list[Link]:
        """A link that leaves this person with two fathers or two mothers, if there is one."""
        first_named: dict[int, tuple[int, int]] = {}
        for mention in person.mentions:
            if mention.part <= NEWLYWED:
                for side, number in enumerate((mention.father, mention.mother)):
                    if number:
                        parent = self._people.owner(number)
                        known, child = first_named.setdefault(side, (parent, mention.number))
                        if known != parent:
                            return [weakest_between(person, child, mention.number)]
        return []


def pieces(person: Person, cut: list[Link]) -> list[Person]:
    """What the person would fall into without these links."""
    gone = {(link.left, link.right) for link in cut}
    kept = [link for link in person.links if (link.left, link.right) not in gone]
    neighbours = _neighbours(kept)
    piece_of: dict[int, Person] = {}
    parts = []
    for number in sorted(mention.number for mention in person.mentions):
        if number not in piece_of:
            parts.append(Person(number, [], []))
            piece_of.update(dict.fromkeys(_walk(neighbours, number), parts[-1]))
    for mention in person.mentions:
        piece_of[mention.number].mentions.append(mention)
    for link in kept:
        piece_of[link.left].links.append(link)
    return parts


def path_between(person: Person, one: int, other: int) -> list[Link]:
    arrivals = _walk(_neighbours(person.links), one)
    path = []
    while link := arrivals[other]:
        path.append(link)
        other = link.left + link.right - other
    return path


def weakest_between(person: Person, one: int, other: int) -> Link:
    return min(path_between(person, one, other), key=lambda link: link.score)


def _neighbours(links: list[Link]) -> dict[int, list[Link]]:
    neighbours: dict[int, list[Link]] = {}
    for link in links:
        neighbours.setdefault(link.left, []).append(link)
        neighbours.setdefault(link.right, []).append(link)
    return neighbours


def _walk(neighbours: dict[int, list[Link]], start: int) -> dict[int, Link | None]:
    """Each mention that can be reached, with the link by which it is."""
    arrivals: dict[int, Link | None] = {start: None}
    frontier = [start]
    while frontier:
        number = frontier.pop()
        for link in neighbours.get(number, []):
            other = link.left + link.right - number
            if other not in arrivals:
                arrivals[other] = link
                frontier.append(other)
    return arrivals
