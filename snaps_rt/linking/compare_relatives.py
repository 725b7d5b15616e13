"""REL: evidence from two persons' parents and partners."""

from typing import Final

from snaps_rt.commands import Settings
from snaps_rt.linking import evidence as fields
from snaps_rt.linking.compare_names import NameComparer
from snaps_rt.linking.evidence import HOPELESS, Evidence
from snaps_rt.linking.learning import Model
from snaps_rt.linking.people import People
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.unions import succession, unions

# The most that relatives can count for and against.
SAME_RELATIVE: Final = 600
OTHER_RELATIVES: Final = -900
ANOTHER_UNION: Final = -200  # the odds that someone has a second partner,
REMARRYING: Final = -50  # or that a widow's or widower's first is in the store


class RelativeComparer:
    def __init__(
        self, people: People, names: NameComparer, model: Model, settings: Settings
    ) -> None:
        self._people = people
        self._names = names
        self._model = model
        self._rel = settings.rel
        self._prop_c = settings.prop_c

    def parents(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        """A merge would make their parents one too."""
        if not self._rel or not ((one.father and other.father) or (one.mother and other.mother)):
            return
        in_common = self._people.share_a_parent(one, other)
        worth = self.other_parent(one, other) + (SAME_RELATIVE if in_common else 0)
        evidence.add(fields.PARENTS, min(max(worth, OTHER_RELATIVES), SAME_RELATIVE))

    def other_parent(self, one: Profile, other: Profile) -> int:
        """How alike are those of their parents who are not yet one person."""
        evidence = Evidence(self._model.weights)
        for mine, theirs, is_mother in (
            (one.father, other.father, False),
            (one.mother, other.mother, True),
        ):
            if mine and theirs:
                parent, other_parent = self._people.holder(mine), self._people.holder(theirs)
                if parent is not other_parent:
                    self._names.forenames(evidence, parent.profile, other_parent.profile)
                    if is_mother:  # a father's surname was counted with the child's
                        self._names.surnames(evidence, parent.profile, other_parent.profile)
        return evidence.total

    def partners(
        self, evidence: Evidence, one: Profile, other: Profile, *, may_be_one: bool
    ) -> None:
        """Either their partners are one person too, or someone had two partners in turn."""
        mine, theirs = unions(self._people, one), unions(self._people, other)
        alike = 2 * HOPELESS
        for union in mine:
            for other_union in theirs:
                if union.partner is other_union.partner:
                    alike = SAME_RELATIVE
                else:
                    alike = max(
                        alike,
                        self._names.both(
                            self._model.weights, union.partner, other_union.partner
                        ).total,
                    )
        second = REMARRYING if one.remarried or other.remarried else ANOTHER_UNION
        outcome = succession(mine, theirs) if self._prop_c else 0
        worth = second + (evidence.worth(outcome) if outcome else 0)
        if may_be_one and alike > worth:
            evidence.add(fields.PARTNER, min(alike, SAME_RELATIVE))
        elif outcome and alike < 0:
            evidence.observe(fields.PARTNER, outcome, second)
        else:
            evidence.add(fields.PARTNER, worth)
