"""The best argument that two given persons are one, as the linker would weigh it today."""

from snaps_rt.linking.compare_families import FAMILY
from snaps_rt.linking.link import COUPLE, NAMESAKE, PARTNER, SIBLING
from snaps_rt.linking.mention import FEMALE
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.scoring import Scorer


def strongest_case(
    people: People, scorer: Scorer, one: Person, other: Person
) -> tuple[int, list[int]]:
    """Its basis, and its weights by field."""
    mine, theirs = one.profile, other.profile
    if people.share_a_parent(mine, theirs):
        return SIBLING, scorer.sibling(mine, theirs).weights
    my_partners, their_partners = people.partners(one)[:FAMILY], people.partners(other)[:FAMILY]
    if any(partner in their_partners for partner in my_partners):
        return PARTNER, scorer.partner(mine, theirs).weights
    cases = [(NAMESAKE, scorer.namesake(mine, theirs).weights)]
    for partner in my_partners:
        for other_partner in their_partners:
            if mine.partnerships[0].side == FEMALE:
                evidence = scorer.couple(partner.profile, mine, other_partner.profile, theirs)
                cases.append((COUPLE, evidence.weights(evidence.hers, evidence.his)))
            else:
                evidence = scorer.couple(mine, partner.profile, theirs, other_partner.profile)
                cases.append((COUPLE, evidence.weights(evidence.his, evidence.hers)))
    return max(cases, key=lambda case: sum(case[1]))
