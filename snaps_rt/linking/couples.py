"""REL for couples: four names together are nearly unique, where any one says little."""

from typing import Final

from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.couple_index import (
    BY_ADDRESS,
    BY_BANDS,
    BY_SPELLING,
    BY_WEDDING,
    IN_COHORT,
    STRONG,
    Appearance,
    CoupleIndex,
)
from snaps_rt.linking.declined import Declined
from snaps_rt.linking.displacing import Displacer
from snaps_rt.linking.evidence import (
    HOPELESS,
    LINK_AT,
    RIVALS,
    SURE,
    WORTH_WATCHING,
    rivalry,
)
from snaps_rt.linking.learning import Model
from snaps_rt.linking.link import COUPLE, Link
from snaps_rt.linking.mention import MALE
from snaps_rt.linking.merging import Merger
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.scoring import CoupleEvidence, Scorer
from snaps_rt.linking.second_thoughts import SecondThoughts

MOST_MERGES: Final = 3  # for one appearance at one go
RUNNERS_UP: Final = 3  # candidates ranked lower than this are simply taken for rivals


class Candidate:
    """Another couple, by the mentions through which it was found."""

    __slots__ = (
        "anchor",
        "evidence",
        "husband",
        "husband_mention",
        "score",
        "wife",
        "wife_mention",
    )

    def __init__(
        self,
        anchor: int,
        mentions: tuple[int, int],
        husband: Person,
        wife: Person,
        evidence: CoupleEvidence,
    ) -> None:
        self.anchor = anchor
        self.husband_mention, self.wife_mention = mentions
        self.husband = husband
        self.wife = wife
        self.evidence = evidence
        self.score = evidence.total


class CoupleMatcher:
    def __init__(
        self,
        people: People,
        index: CoupleIndex,
        scorer: Scorer,
        model: Model,
        merger: Merger,
        displacer: Displacer,
        agenda: Agenda,
        thoughts: SecondThoughts,
        declined: Declined,
    ) -> None:
        self._people = people
        self._index = index
        self._scorer = scorer
        self._model = model
        self._merger = merger
        self._displacer = displacer
        self._agenda = agenda
        self._thoughts = thoughts
        self._declined = declined
        self._barred: list[Candidate] = []  # sure, but for a structural rule

    def match(self, number: int, bar: int) -> None:
        """Merge this anchor's couple with any that scores `bar`, and file it for those to come."""
        query = self._index.appearance(number)
        if query is None:
            return
        self._barred = []
        equal = self._index.equal(query)
        candidates = self._score(query, [anchor for anchor in equal if equal[anchor] & STRONG])
        is_sure = bool(candidates) and candidates[0].score >= SURE
        if not is_sure:
            anchors = [anchor for anchor in equal if not equal[anchor] & STRONG]
            anchors += [anchor for anchor in self._index.similar(query) if anchor not in equal]
            candidates = self._score(query, anchors, candidates)
        if self._barred and self._make_room(query, candidates):
            self.match(number, bar)
            return
        for _ in range(MOST_MERGES):
            if not candidates or not self._merge_best(query, candidates, bar):
                break
            others = [each.anchor for each in candidates[1:RUNNERS_UP]]
            candidates = self._score(query, others) if others else []
        if candidates and bar > LINK_AT and candidates[0].score >= LINK_AT:
            self._agenda.add(tasks.COUPLE, number)
            return
        if len(candidates) == 1:
            # Learning only from links would never show how often one field wrecks a true match.
            self._learn(candidates[0].evidence)
        if candidates and candidates[0].score > WORTH_WATCHING:
            self._doubt(query, query.wife.number)
        for candidate in candidates[:2]:
            self._doubt(query, candidate.wife_mention)
            if candidate.score > WORTH_WATCHING:
                self._miss(query, candidate, candidates[0])
        self._file(query, equal, is_sure)

    def _score(
        self, query: Appearance, anchors: list[int], scored: list[Candidate] | None = None
    ) -> list[Candidate]:
        """The distinct other couples behind these anchors that have any hope, best first."""
        people = self._people
        husband, wife = people.holder(query.husband.number), people.holder(query.wife.number)
        candidates = scored or []
        seen = {(each.husband.id, each.wife.id) for each in candidates}
        for number in anchors:
            holder = people.holder(number)
            anchor = holder.mention(number)
            partner = people.holder(anchor.partners[0])
            if anchor.side == MALE:
                mentions, other_husband, other_wife = (number, anchor.partners[0]), holder, partner
            else:
                mentions, other_husband, other_wife = (anchor.partners[0], number), partner, holder
            ids = (other_husband.id, other_wife.id)
            if ids in seen:
                continue
            seen.add(ids)
            if other_husband is husband or other_wife is wife:
                continue  # a question for PartnerMatcher
            self._scorer.candidates += 1
            evidence = self._scorer.couple(
                husband.profile, wife.profile, other_husband.profile, other_wife.profile
            )
            if evidence.total <= HOPELESS:
                continue
            candidate = Candidate(number, mentions, other_husband, other_wife, evidence)
            if self._merger.admits(husband, other_husband) and self._merger.admits(
                wife, other_wife
            ):
                candidates.append(candidate)
            elif candidate.score >= SURE:
                self._barred.append(candidate)
        if len(candidates) > 1:
            candidates.sort(key=_rank)
        return candidates

    def _make_room(self, query: Appearance, candidates: list[Candidate]) -> bool:
        barred = min(self._barred, key=_rank)
        if candidates and candidates[0].score >= barred.score:
            return False
        make_room = self._displacer.make_room
        return make_room(query.husband.number, barred.husband_mention, barred.score) or make_room(
            query.wife.number, barred.wife_mention, barred.score
        )

    def _merge_best(self, query: Appearance, candidates: list[Candidate], bar: int) -> bool:
        best = candidates[0]
        if best.score < bar:
            return False
        evidence = best.evidence
        close = [each for each in candidates[1:RUNNERS_UP] if self._are_rivals(best, each)]
        if rivals := close + candidates[RUNNERS_UP:]:
            evidence.shared.add(RIVALS, rivalry([each.score for each in rivals]))
        score = evidence.total
        if score < bar:
            return False
        his = evidence.weights(evidence.his, evidence.hers)
        hers = evidence.weights(evidence.hers, evidence.his)
        his_link = Link(query.husband.number, best.husband_mention, COUPLE, score, his)
        her_link = Link(query.wife.number, best.wife_mention, COUPLE, score, hers)
        if not self._merger.merge(his_link):
            return False
        self._merger.merge(her_link)
        if len(candidates) > 1:
            second, better = (rivals[0], [best.score]) if rivals else (candidates[1], [])
            self._declined.lose(his_link, second.husband_mention, second.score, better)
            self._declined.lose(her_link, second.wife_mention, second.score, better)
        self._learn(evidence)
        if score < SURE:
            self._doubt(query, query.wife.number)
        return True

    def _miss(self, query: Appearance, candidate: Candidate, best: Candidate) -> None:
        evidence, better = candidate.evidence, [] if candidate is best else [best.score]
        his = evidence.weights(evidence.his, evidence.hers)
        hers = evidence.weights(evidence.hers, evidence.his)
        self._declined.miss(query.husband.number, candidate.husband_mention, COUPLE, his, better)
        self._declined.miss(query.wife.number, candidate.wife_mention, COUPLE, hers, better)

    def _learn(self, evidence: CoupleEvidence) -> None:
        for part in (evidence.his, evidence.hers, evidence.shared):
            self._model.learn(part, evidence.total)

    def _are_rivals(self, one: Candidate, other: Candidate) -> bool:
        """Whether they are two couples, rather than two halves of one."""
        if not self._merger.allows(one.wife, other.wife):
            return True
        evidence = self._scorer.couple(
            one.husband.profile, one.wife.profile, other.husband.profile, other.wife.profile
        )
        return evidence.total < -LINK_AT

    def _doubt(self, query: Appearance, number: int) -> None:
        self._thoughts.wait_on(number, tasks.task_of(tasks.COUPLE, query.anchor.number))

    def _file(self, query: Appearance, equal: dict[int, int], is_sure: bool) -> None:
        """File only what is new of this couple, so that blocks grow with couples, not mentions."""
        owner = self._people.owner
        ours = (owner(query.husband.number), owner(query.wife.number))
        bits = BY_WEDDING | BY_SPELLING | (0 if query.anchor.away else BY_ADDRESS)
        for number, shared in equal.items():
            if owner(number) in ours and number != query.anchor.number:
                bits &= ~shared
                if shared & BY_SPELLING and not self._people.mention(number).filed & BY_BANDS:
                    # A spelling seen twice is no slip, and may be the true one.
                    self._index.file(self._index.filed(number), BY_BANDS)
        if bits & BY_SPELLING and not is_sure:
            bits |= BY_BANDS
        if len(self._people.holder(query.wife.number).profile.partnerships) == 1:
            bits |= IN_COHORT
        self._index.file(query, bits)


def _rank(candidate: Candidate) -> int:
    return -candidate.score
