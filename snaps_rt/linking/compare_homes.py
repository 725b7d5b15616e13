"""Evidence from where people lived and what they did."""

from typing import Final

from snaps_rt.linking import evidence as fields
from snaps_rt.linking import outcomes
from snaps_rt.linking.evidence import Evidence, weight
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import place_of
from snaps_rt.linking.profile import Profile
from snaps_rt.linking.tally import Tally, count_of, shared, values, variety
from snaps_rt.linking.vocabulary import Vocabulary

# Counts start as if from a register of a few places, trades and houses.
UNSEEN: Final = 20
PLACE_START: Final = 8
TRADE_START: Final = 3
HOUSES: Final = 30


class HomeComparer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._places = vocabulary.places
        self._gazetteer = vocabulary.gazetteer
        self._trades = vocabulary.trades
        self._addresses = vocabulary.addresses

    def trades(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        if not one.trades or not other.trades:
            return
        if trade := shared(one.trades, other.trades):
            rarity = -weight(_share(self._trades, trade, TRADE_START))
            evidence.observe(fields.TRADE, outcomes.TRADES, rarity)
        else:
            evidence.observe(fields.TRADE, outcomes.TRADES + 1)

    def homes(self, evidence: Evidence, one: Profile, other: Profile) -> None:
        mine, theirs = one.homes, other.homes
        if mine and theirs:
            place = shared(mine, theirs)
            group = outcomes.HOMES if _at_home(mine, theirs, place) else outcomes.HAUNTS
            if not place:
                evidence.observe(
                    fields.PLACE, group + 1, self._nearness(evidence, group, mine, theirs)
                )
                return
            share = _share(self._places, place, PLACE_START)
            # Someone seen in several places has several chances of a coincidence.
            chances = (variety(mine) + variety(theirs)) / 2
            evidence.observe(fields.PLACE, group, -weight(min(share * chances, 1.0)))
        if one.addresses and other.addresses:
            self._houses(evidence, one.addresses, other.addresses)

    def _nearness(self, evidence: Evidence, group: int, mine: Tally, theirs: Tally) -> int:
        """The next parish never counts for more than the same one would."""
        if not self._gazetteer.size:
            return 0
        nearness = self._gazetteer.nearness(values(mine), values(theirs))
        if nearness <= 0:
            return nearness
        share = max([_share(self._places, each.value, PLACE_START) for each in (mine, theirs)])
        agreement = evidence.worth(group) - weight(min(share, 1.0))
        return max(min(nearness, agreement - evidence.worth(group + 1)), 0)

    def _houses(self, evidence: Evidence, mine: Tally, theirs: Tally) -> None:
        address = shared(mine, theirs)
        group = outcomes.HOUSES if _at_home(mine, theirs, address) else outcomes.LODGINGS
        if not address:
            evidence.observe(fields.ADDRESS, group + 1)
            return
        place = place_of(address)
        neighbours = self._places.word(place).count if place else self._places.census.total
        share = (self._addresses.count(address) + 1) / (neighbours + HOUSES)
        evidence.observe(fields.ADDRESS, group, -weight(min(share, 1.0)))


def _at_home(mine: Tally, theirs: Tally, in_common: int) -> bool:
    if in_common:
        return count_of(mine, in_common) > 0 and count_of(theirs, in_common) > 0
    return mine.count > 0 and theirs.count > 0


def _share(lexicon: Lexicon, code: int, start: int) -> float:
    return (lexicon.word(code).count + start) / (lexicon.census.total + UNSEEN)
