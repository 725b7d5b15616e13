"""One-to-one choice among the persons that a mention might belong to."""

from typing import Final

from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.declined import Declined
from snaps_rt.linking.displacing import Displacer
from snaps_rt.linking.evidence import (
    LINK_AT,
    RIVALS,
    SURE,
    WORTH_WATCHING,
    Evidence,
    rivalry,
)
from snaps_rt.linking.learning import Model
from snaps_rt.linking.link import Link
from snaps_rt.linking.mention import BABY, Mention
from snaps_rt.linking.merging import Merger
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.second_thoughts import SecondThoughts

CLOSE_RIVAL: Final = 150  # a birth this nearly as good as the one linked reopens the choice


class Option:
    __slots__ = ("evidence", "mention", "person")

    def __init__(self, mention: int, person: Person, evidence: Evidence) -> None:
        self.mention = mention
        self.person = person
        self.evidence = evidence


class Chooser:
    def __init__(
        self,
        people: People,
        model: Model,
        merger: Merger,
        displacer: Displacer,
        agenda: Agenda,
        thoughts: SecondThoughts,
        declined: Declined,
    ) -> None:
        self._displacer = displacer
        self._people = people
        self._model = model
        self._merger = merger
        self._agenda = agenda
        self._thoughts = thoughts
        self._declined = declined

    def make_room(self, number: int, options: list[Option], margin: int) -> bool:
        """Displace a link that bars one of the options and is not better by `margin`."""
        for option in options:
            score = option.evidence.total
            if score >= LINK_AT and self._displacer.make_room(
                number, option.mention, score + margin
            ):
                return True
        return False

    def choose(self, mention: Mention, options: list[Option], basis: int, kind: int) -> None:
        """Merge with the best option if it stands clear of its rivals; otherwise wait."""
        if mention.part == BABY:
            # A name may be given twice, so each later event chooses its birth, seeing them all.
            for option in options:
                if not option.person.profile.births:
                    self._agenda.add(kind, option.mention)
            options = [option for option in options if option.person.profile.births]
        number = mention.number
        person, merger = self._people.holder(number), self._merger
        options = [option for option in options if merger.admits(person, option.person)]
        if not options:
            return
        options.sort(key=_rank)
        best = options[0]
        evidence = best.evidence
        unrivalled = evidence.total
        if rivals := [each for each in options[1:] if not merger.allows(best.person, each.person)]:
            evidence.add(RIVALS, rivalry([each.evidence.total for each in rivals]))
        score = evidence.total
        link = Link(number, best.mention, basis, score, evidence.weights)
        if score >= LINK_AT and merger.merge(link):
            self._model.learn(evidence, score)
            if len(options) > 1 + len(rivals):
                self._agenda.add(kind, number)
            if len(options) > 1:
                second, better = (rivals[0], [unrivalled]) if rivals else (options[1], [])
                self._declined.lose(link, second.mention, second.evidence.total, better)
        elif unrivalled > WORTH_WATCHING:
            for option in options[:2]:
                better = [unrivalled] if option in rivals else []
                self._declined.miss(number, option.mention, basis, option.evidence.weights, better)
        if score < SURE:
            if score > WORTH_WATCHING:
                self._thoughts.wait_on(number, tasks.task_of(kind, number))
            for option in options[:2]:
                self._thoughts.wait_on(option.mention, tasks.task_of(kind, number))


def _rank(option: Option) -> int:
    return -option.evidence.total
