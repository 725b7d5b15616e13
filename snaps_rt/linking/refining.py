"""REF: finding, by the shape of their mentions' likenesses, persons who are really two.

Links form a tree, in which every edge is a bridge. So the mentions are scored afresh, pair by pair.
"""

from typing import Final

from snaps_rt.linking.compare_names import NameComparer
from snaps_rt.linking.evidence import LINK_AT
from snaps_rt.linking.link import JUDGEMENT, NAMESAKE, Link
from snaps_rt.linking.outcomes import DIFFERENT
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.scoring import Scorer
from snaps_rt.linking.splitting import path_between
from snaps_rt.linking.tally import Tally, commonest
from snaps_rt.linking.unions import unions

LARGEST_GRAPH: Final = 30
LEAST_DENSITY: Final = 0.3  # the paper's t_d
BRIDGED_FROM: Final = 6  # the paper's t_n is 15; here a cut that proves wrong is simply made good

Graph = list[set[int]]


def is_strained(names: NameComparer, profile: Profile) -> bool:
    """Whether a person is twice given each of two unlike forenames, or surnames."""
    return _divided(names, profile.forenames) or _divided(names, profile.surnames)


def false_remarriage(people: People, names: NameComparer, person: Person) -> list[Link]:
    """The weakest link between namesakes that leaves this person with two families at once.

    The unions seemed to follow one another when it was made. Children found since say otherwise.
    """
    if not any(link.basis == NAMESAKE for link in person.links):
        return []
    found = unions(people, person.profile)
    for earlier in found:
        for later in found:
            if _are_unlike(names, earlier.partner, later.partner) and earlier.alternates_with(
                later
            ):
                path = path_between(person, earlier.mention, later.mention)
                if links := [link for link in path if link.basis == NAMESAKE]:
                    return [min(links, key=lambda link: link.score)]
    return []


def _are_unlike(names: NameComparer, one: Profile, other: Profile) -> bool:
    """Otherwise they may be one partner, whose mentions have yet to be joined."""
    for mine, theirs in ((one.forenames, other.forenames), (one.surnames, other.surnames)):
        if mine and theirs and names.likeness(mine.value, theirs.value) == DIFFERENT:
            return True
    return False


def loose_links(scorer: Scorer, person: Person) -> list[Link]:
    """The links that join parts of the rescored graph which do not hold together."""
    mentions = [each for each in person.mentions if each.forename and each.surname][-LARGEST_GRAPH:]
    profiles = [Profile([mention]) for mention in mentions]
    graph: Graph = [set() for _ in mentions]
    for one, profile in enumerate(profiles):
        for other in range(one):
            if scorer.alike(profile, profiles[other]) >= LINK_AT:
                graph[one].add(other)
                graph[other].add(one)
    part_of = dict(zip([each.number for each in mentions], dense_parts(graph), strict=True))
    return [
        link
        for link in person.links
        if link.basis != JUDGEMENT and part_of.get(link.left, -1) != part_of.get(link.right, -2)
    ]


def dense_parts(graph: Graph) -> list[int]:
    """A label for each node, once bridges and the loosest nodes of sparse parts are removed."""
    if len(graph) >= BRIDGED_FROM:
        for one, other in _bridges(graph):
            _unlink(graph, one, other)
    labels = [-1] * len(graph)
    for start in range(len(graph)):
        while labels[start] < 0:
            part = sorted(_reach(graph, start))
            edges = sum(len(graph[node]) for node in part)
            if edges >= LEAST_DENSITY * len(part) * (len(part) - 1):
                for node in part:
                    labels[node] = start
            else:
                loosest = min(part, key=lambda node: len(graph[node]))
                for other in list(graph[loosest]):
                    _unlink(graph, loosest, other)
    return labels


def _divided(names: NameComparer, tally: Tally | None) -> bool:
    usual = commonest(tally)
    while tally is not None:
        if tally.count > 3 and names.likeness(usual, tally.value) == DIFFERENT:
            return True
        tally = tally.rest
    return False


def _bridges(graph: Graph) -> list[tuple[int, int]]:
    bridges = []
    for one, neighbours in enumerate(graph):
        for other in sorted(neighbours):
            if one < other and neighbours.isdisjoint(graph[other]):
                _unlink(graph, one, other)
                if other not in _reach(graph, one):
                    bridges.append((one, other))
                graph[one].add(other)
                graph[other].add(one)
    return bridges


def _unlink(graph: Graph, one: int, other: int) -> None:
    graph[one].discard(other)
    graph[other].discard(one)


def _reach(graph: Graph, start: int) -> set[int]:
    reached, frontier = {start}, [start]
    while frontier:
        for node in graph[frontier.pop()] - reached:
            reached.add(node)
            frontier.append(node)
    return reached
