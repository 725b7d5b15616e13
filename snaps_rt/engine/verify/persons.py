"""Checking each person's links, and the rules that no person may break."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Final

from snaps_rt.engine.verify.judgements import unruled_ties
from snaps_rt.engine.verify.survey import Survey
from snaps_rt.linking.constraints import TWO_BIRTHS, TWO_DEATHS, obstacle
from snaps_rt.linking.person import Person
from snaps_rt.linking.splitting import pieces

_UNSEEN: Final = 0
_ON_THE_PATH: Final = 1
_CLEARED: Final = 2


def person_faults(survey: Survey) -> Iterator[str]:
    descent = _Descent(survey)
    for person in survey.persons():
        descent.take_in(person)
        for problem in (*_link_faults(person), *_rule_faults(survey, person)):
            yield f"person {person.id} {problem}"
        yield from unruled_ties(survey, person)
    for person_id in descent.own_ancestors():
        yield f"person {person_id} is their own ancestor"


def _link_faults(person: Person) -> Iterator[str]:
    numbers = {mention.number for mention in person.mentions}
    if any(not numbers.issuperset((link.left, link.right)) for link in person.links):
        yield "has a link to somebody else's mention"
    elif len(person.links) != len(numbers) - 1 or len(pieces(person, [])) != 1:
        yield "has links that do not form a tree"
    for link in person.links:
        if sum(link.weights) != link.score:
            yield f"has a link, {link.left} to {link.right}, whose weights do not add up"


def _rule_faults(survey: Survey, person: Person) -> Iterator[str]:
    mentions, holders = person.mentions, survey.holders
    if len({mention.certificate for mention in mentions}) < len(mentions):
        yield "is named twice on one certificate"
    if len({mention.side for mention in mentions if mention.child}) > 1:
        yield "is both a father and a mother"
    if len({holders[mention.father] for mention in mentions if mention.father}) > 1:
        yield "has two fathers"
    if len({holders[mention.mother] for mention in mentions if mention.mother}) > 1:
        yield "has two mothers"
    profile = person.profile
    for events, rule, noun in (
        (profile.births, TWO_BIRTHS, "births"),
        (profile.deaths, TWO_DEATHS, "deaths"),
    ):
        alone = [Person(event.number, [event], []) for event in events]
        if any(obstacle(survey.people, *pair) == rule for pair in combinations(alone, 2)):
            yield f"has two {noun}"


class _Descent:
    """Who is whose child. A person's mentions form a chain that starts at the person's id."""

    def __init__(self, survey: Survey) -> None:
        self._holders = survey.holders
        self._child = survey.by_mention()
        self._next_mention = survey.by_mention()
        self._state = survey.by_mention("B")

    def take_in(self, person: Person) -> None:
        for mention in person.mentions:
            self._child[mention.number] = self._holders[mention.child]
        for number, following in pairwise(sorted(each.number for each in person.mentions)):
            self._next_mention[number] = following

    def own_ancestors(self) -> Iterator[int]:
        for number, holder in enumerate(self._holders):
            if number == holder and self._state[number] == _UNSEEN:
                yield from self._met_again_below(number)

    def _met_again_below(self, ancestor: int) -> Iterator[int]:
        state, path = self._state, [(ancestor, self._children(ancestor))]
        state[ancestor] = _ON_THE_PATH
        while path:
            child = next(path[-1][1], 0)
            if not child:
                state[path.pop()[0]] = _CLEARED
            elif state[child] == _ON_THE_PATH:
                yield child
            elif state[child] == _UNSEEN:
                state[child] = _ON_THE_PATH
                path.append((child, self._children(child)))

    def _children(self, number: int) -> Iterator[int]:
        while number:
            if self._child[number]:
                yield self._child[number]
            number = self._next_mention[number]
