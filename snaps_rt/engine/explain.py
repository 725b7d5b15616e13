"""Why mentions are held to be one person, and why two persons are not."""

from msgspec import Struct

from snaps_rt.commands import MentionKey
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.queries import describer_of
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.constraints import entailed
from snaps_rt.linking.evidence import FIELDS, LINK_AT, NAT, probability
from snaps_rt.linking.link import BASES, Link
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.linking.scorers import make_scorer
from snaps_rt.linking.strongest_case import strongest_case
from snaps_rt.pedigree.describe import Describer
from snaps_rt.pedigree.views import Summary


class Case(Struct):
    """`evidence` is in natural log-odds by field, and adds up to `score`."""

    basis: str
    score: float
    probability: float
    evidence: dict[str, float]


class PairCase(Case):
    left: MentionKey
    right: MentionKey


class RunnerUp(Struct):
    """The best other candidate for a link's `left`, when the link was made."""

    person: Summary
    mention: MentionKey
    score: float
    probability: float


class LinkCase(PairCase):
    runner_up: RunnerUp | None


class NearMiss(PairCase):
    person: Summary  # the other one


class Why(Struct):
    person: int
    links: list[LinkCase]  # weakest first
    near_misses: list[NearMiss]  # best first

    @property
    def ids(self) -> list[int]:
        """Everyone whom it shows."""
        others = [link.runner_up.person for link in self.links if link.runner_up]
        others += [near_miss.person for near_miss in self.near_misses]
        return list(dict.fromkeys([self.person, *(other.person for other in others)]))


class WhyNot(Struct):
    people: tuple[int, int]
    reason: str
    constraint: str | None
    best_case: Case


def why(collection: Collection, person_id: int) -> Why:
    describer, people = describer_of(collection), collection.people
    person = people.find(person_id)
    links = [
        LinkCase(*pair_case(collection, link), _runner_up(collection, describer, link))
        for link in sorted(person.links, key=lambda link: link.score)
    ]
    near_misses = []
    for link in collection.doubts.near_misses(person.id):
        other = people.holder(link.right if people.owner(link.left) == person.id else link.left)
        near_misses.append(NearMiss(*pair_case(collection, link), describer.summary(other)))
    return Why(person.id, links, near_misses)


def pair_case(
    collection: Collection, link: Link
) -> tuple[str, float, float, dict[str, float], MentionKey, MentionKey]:
    """The fields of a `PairCase`."""
    left, right = _key(collection, link.left), _key(collection, link.right)
    return *_case(link.basis, link.weights), left, right


def _runner_up(collection: Collection, describer: Describer, link: Link) -> RunnerUp | None:
    found = collection.runners_up.to(link)
    if found is None:
        return None
    number, score = found
    person = describer.summary(collection.people.holder(number))
    return RunnerUp(person, _key(collection, number), *_odds(score))


def why_not(collection: Collection, one_id: int, other_id: int) -> WhyNot:
    collection.tables.trim()
    people = collection.people
    one, other = people.find(one_id), people.find(other_id)
    if one is other:
        raise InvalidInputError(f"{one_id} and {other_id} are the same person, {one.id}")
    collection.model.read()
    scorer = make_scorer(people, collection.vocabulary, collection.model, collection.settings)
    case = Case(*_case(*strongest_case(people, scorer, one, other)))
    refusal = entailed(people, one, other)
    constraint = refusal if isinstance(refusal, str) else None
    return WhyNot((one.id, other.id), constraint or _shortfall(case), constraint, case)


def _shortfall(case: Case) -> str:
    if case.score >= LINK_AT / NAT:
        return "the evidence favours a link, but a rival is as likely or they were never compared"
    against = [
        field
        for field, weight in sorted(case.evidence.items(), key=lambda item: item[1])
        if weight < 0 and field not in ("prior", "ceiling")
    ]
    if against:
        return f"the evidence falls short; against it: {', '.join(against)}"
    return "nothing contradicts a link, but too many other people would fit as well"


def _case(basis: int, weights: list[int]) -> tuple[str, float, float, dict[str, float]]:
    evidence = {
        field: weight / NAT for field, weight in zip(FIELDS, weights, strict=True) if weight
    }
    return BASES[basis], *_odds(sum(weights)), evidence


def _odds(score: int) -> tuple[float, float]:
    return score / NAT, round(probability(score), 4)


def _key(collection: Collection, number: int) -> MentionKey:
    mention = collection.people.mention(number)
    certificate = collection.register.certificate(mention.certificate)
    return MentionKey(certificate.key, ROLE_NAMES[mention.role])
