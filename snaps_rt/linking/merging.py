"""Making two persons one, with all that follows from it."""

from typing import Final

from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.compare_names import NameComparer
from snaps_rt.linking.constraints import OF_ANCESTORS, RULE_NAMES, entailed
from snaps_rt.linking.evidence import CHILD, FIELDS
from snaps_rt.linking.link import COUPLE, PARENT, Link
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.refining import false_remarriage, is_strained
from snaps_rt.linking.second_thoughts import SecondThoughts

FOLLOWED: Final = 60  # of a merged person's relatives, at most this many are looked at again


class Merger:
    """`names` is for noticing persons that need REF; without it, none is noticed."""

    def __init__(
        self, people: People, agenda: Agenda, thoughts: SecondThoughts, names: NameComparer | None
    ) -> None:
        self._names = names
        self._people = people
        self._agenda = agenda
        self._thoughts = thoughts
        self.refusals: dict[str, int] = {}  # of candidates, by rule; for the operator only

    def admits(self, one: Person, candidate: Person) -> bool:
        """`allows`, with a count of why not."""
        refusal = entailed(self._people, one, candidate) if one is not candidate else None
        if not isinstance(refusal, str):
            return True
        rule = RULE_NAMES.get(refusal, OF_ANCESTORS)
        self.refusals[rule] = self.refusals.get(rule, 0) + 1
        return False

    def allows(self, one: Person, other: Person) -> bool:
        return one is other or not isinstance(entailed(self._people, one, other), str)

    def merge(self, link: Link) -> bool:
        """Join the persons at the link's two ends, and their ancestors, if the rules allow."""
        people = self._people
        one, other = people.holder(link.left), people.holder(link.right)
        if one is other:
            return True
        ancestors = entailed(people, one, other)
        if isinstance(ancestors, str):
            return False
        if not ancestors:
            self._join(one, other, link)
            return True
        weights = [link.score if field == CHILD else 0 for field in range(len(FIELDS))]
        links = [Link(left, right, PARENT, link.score, weights) for left, right in ancestors]
        # Eldest first, and checked again, since each merge changes what the next one joins.
        for step in [*reversed(links), link]:
            one, other = people.holder(step.left), people.holder(step.right)
            if one is not other:
                if entailed(people, one, other):
                    return False
                self._join(one, other, step)
        return True

    def _join(self, one: Person, other: Person, link: Link) -> None:
        if len(one.mentions) > len(other.mentions):
            one, other = other, one
        self._follow_up(one, other)
        names = self._names
        was_strained = names is None or is_strained(names, other.profile)
        person = self._people.merge(one, other, link)
        if names is not None and (
            (not was_strained and is_strained(names, person.profile))
            or (link.basis == COUPLE and false_remarriage(self._people, names, person))
        ):
            self._thoughts.strained(tasks.task_of(tasks.REFINE, link.left))
        if person.waiting:
            self._thoughts.grown(link.left)

    def _follow_up(self, smaller: Person, larger: Person) -> None:
        """The merge brings two sets of children, and of partners, together."""
        mine, theirs = smaller.profile, larger.profile
        if theirs.parenthoods:
            for mention in mine.parenthoods[:FOLLOWED]:
                self._agenda.add(tasks.SIBLINGS, mention.child)
        if theirs.partnerships:
            for mention in mine.partnerships[:FOLLOWED]:
                for partner in mention.partners:
                    self._agenda.add(tasks.PARTNERS, partner)
