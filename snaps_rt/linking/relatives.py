"""Telling apart the children of one parent, and the partners of one person."""

from typing import Final

from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.choosing import CLOSE_RIVAL, Chooser, Option
from snaps_rt.linking.compare_lives import days_apart
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.evidence import HOPELESS
from snaps_rt.linking.link import PARTNER, SIBLING
from snaps_rt.linking.mention import BABY, BIRTH, Mention
from snaps_rt.linking.outcomes import DIFFERENT
from snaps_rt.linking.people import People
from snaps_rt.linking.scoring import Scorer

HOUSEHOLD: Final = 80  # of a person's mentions, the last so many are searched for relatives


class RelativeMatcher:
    def __init__(self, people: People, scorer: Scorer, chooser: Chooser) -> None:
        self._people = people
        self._scorer = scorer
        self._chooser = chooser

    def match_siblings(self, number: int) -> None:
        """Look for a baby, bride, groom or deceased among their parents' known children."""
        people = self._people
        person = people.holder(number)
        mention = person.mention(number)
        seen = {person.id}
        options = []
        for parent in (mention.mother, mention.father):
            if not parent:
                continue
            for parenthood in people.holder(parent).profile.parenthoods[-HOUSEHOLD:]:
                if parenthood.child != number and self._might_be(mention, parenthood):
                    other = people.holder(parenthood.child)
                    if other.id not in seen:
                        seen.add(other.id)
                        self._scorer.candidates += 1
                        evidence = self._scorer.sibling(person.profile, other.profile)
                        if evidence.total > HOPELESS:
                            options.append(Option(parenthood.child, other, evidence))
        if not options:
            return
        if self._chooser.make_room(number, options, CLOSE_RIVAL if mention.part == BABY else 0):
            self.match_siblings(number)
        else:
            self._chooser.choose(mention, options, SIBLING, tasks.SIBLINGS)

    def match_partners(self, number: int) -> None:
        """Look for someone among the other partners of their partner."""
        people = self._people
        person = people.holder(number)
        seen = {person.id}
        options = []
        for partner in person.mention(number).partners:
            for partnership in people.holder(partner).profile.partnerships[-HOUSEHOLD:]:
                for other_number in partnership.partners:
                    if people.owner(other_number) not in seen:
                        other = people.holder(other_number)
                        seen.add(other.id)
                        self._scorer.candidates += 1
                        evidence = self._scorer.partner(person.profile, other.profile)
                        if evidence.total > HOPELESS:
                            options.append(Option(other_number, other, evidence))
        if options:
            self._chooser.choose(person.mention(number), options, PARTNER, tasks.PARTNERS)

    def _might_be(self, child: Mention, parenthood: Mention) -> bool:
        """A first sifting, by what the parent's mention records of the other child."""
        gap = -1
        if child.born_first and parenthood.child_first:
            gap = days_apart(
                child.born_first, child.born_last, parenthood.child_first, parenthood.child_last
            )
        if child.kind == BIRTH and parenthood.kind == BIRTH and child.rite == parenthood.rite:
            return gap == 0
        if 0 <= gap <= YEAR // 2 or not child.forename or not parenthood.child_forename:
            return True
        return child.middle_name == parenthood.child_forename or (
            self._scorer.names.likeness(child.forename, parenthood.child_forename) != DIFFERENT
        )
