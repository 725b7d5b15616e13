"""Why mentions are held to be one person, and why two persons are not."""

from msgspec import Struct

from snaps_rt.commands import MentionKey
from snaps_rt.engine.collection import Collection
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.constraints import entailed
from snaps_rt.linking.evidence import FIELDS, LINK_AT, NAT, probability
from snaps_rt.linking.link import BASES
from snaps_rt.linking.mention import ROLE_NAMES, Mention
from snaps_rt.linking.scorers import make_scorer
from snaps_rt.linking.strongest_case import strongest_case


class Case(Struct):
    """`evidence` is in natural log-odds by field, and adds up to `score`."""

    basis: str
    score: float
    probability: float
    evidence: dict[str, float]


class LinkCase(Case):
    left: MentionKey
    right: MentionKey


class Why(Struct):
    person: int
    links: list[LinkCase]  # weakest first


class WhyNot(Struct):
    people: tuple[int, int]
    reason: str
    constraint: str | None
    best_case: Case


def why(collection: Collection, person_id: int) -> Why:
    collection.tables.trim()
    person = collection.people.find(person_id)
    keys = {mention.number: _key(collection, mention) for mention in person.mentions}
    links = [
        LinkCase(*_case(link.basis, link.weights), keys[link.left], keys[link.right])
        for link in sorted(person.links, key=lambda link: link.score)
    ]
    return Why(person.id, links)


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
    return BASES[basis], sum(weights) / NAT, round(probability(sum(weights)), 4), evidence


def _key(collection: Collection, mention: Mention) -> MentionKey:
    certificate = collection.register.certificate(mention.certificate)
    return MentionKey(certificate.key, ROLE_NAMES[mention.role])
