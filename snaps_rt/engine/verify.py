"""Checking that a store keeps every rule, and that each index says what its persons say."""

from collections import Counter
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.verify_indexes import index_faults
from snaps_rt.linking.constraints import TWO_BIRTHS, TWO_DEATHS, obstacle
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.linking.person import Person
from snaps_rt.linking.rows import Ruling
from snaps_rt.linking.splitting import pieces
from snaps_rt.store import keys
from snaps_rt.store.table import unpacker

Owners = dict[int, int]  # mention number -> the id of the person whose row holds it


def verify(collection: Collection) -> list[str]:
    """The faults in what is committed; none in a sound store. It holds every person in memory."""
    persons = list(collection.persons())
    owners = {mention.number: person.id for person in persons for mention in person.mentions}
    faults = [
        *_ownership_faults(collection, persons, owners),
        *_register_faults(collection, persons),
        *_dangling_relatives(persons, owners),
    ]
    if faults:
        return faults  # the other checks follow mention numbers, and would only stumble
    for person in persons:
        problems = (*_link_faults(person), *_rule_faults(collection, person, owners))
        faults += [f"person {person.id} {problem}" for problem in problems]
    rulings = list(map(unpacker(Ruling), _rows(collection, keys.JUDGEMENTS)))
    faults += _ancestry_faults(persons, owners)
    faults += _judgement_faults(collection, rulings, owners)
    faults += _tie_faults(persons, rulings)
    faults += _total_faults(collection, owners, len(rulings))
    faults += index_faults(collection, persons)
    return faults


def _ownership_faults(
    collection: Collection, persons: list[Person], owners: Owners
) -> Iterator[str]:
    if sum(len(person.mentions) for person in persons) != len(owners):
        yield "a mention is held twice"
    for person in persons:
        if person.id != min((mention.number for mention in person.mentions), default=0):
            yield f"person {person.id} is not numbered by their lowest mention"
    for number in range(1, collection.totals.last_mention + 1):
        listed, holder = collection.people.owner(number), owners.get(number, 0)
        if max(listed, 0) != holder:
            yield f"the owner table gives mention {number} to {listed}, but {holder} holds it"
        elif not holder and not _leads_somewhere(collection, number):
            yield f"the withdrawn id {number} leads nowhere"


def _leads_somewhere(collection: Collection, number: int) -> bool:
    """Whether its heirs end at a person, or at a mention withdrawn with none."""
    passed = set()
    while (owner := collection.people.owner(number)) < 0 and number not in passed:
        passed.add(number)
        number = -owner
    return owner > 0 or collection.people.owner(number) == -number


def _register_faults(collection: Collection, persons: list[Person]) -> Iterator[str]:
    held = {
        (mention.number, mention.certificate, ROLE_NAMES[mention.role])
        for person in persons
        for mention in person.mentions
    }
    current = {
        (entry.mentions[role], entry.history[-1], role)
        for _, entry in collection.entries()
        for role in collection.register.certificate(entry.history[-1]).parties()
    }
    for number, command, role in sorted(current - held):
        yield f"nobody holds mention {number}, the {role} of command {command}"
    for number, _, _ in sorted(held - current):
        yield f"mention {number} is on no current certificate"


def _dangling_relatives(persons: list[Person], owners: Owners) -> Iterator[str]:
    for person in persons:
        for mention in person.mentions:
            for number in (mention.father, mention.mother, mention.child, *mention.partners):
                if number and number not in owners:
                    yield f"mention {mention.number} has a relative, {number}, whom nobody holds"


def _link_faults(person: Person) -> Iterator[str]:
    numbers = {mention.number for mention in person.mentions}
    if any(not numbers.issuperset((link.left, link.right)) for link in person.links):
        yield "has a link to somebody else's mention"
    elif len(person.links) != len(numbers) - 1 or len(pieces(person, [])) != 1:
        yield "has links that do not form a tree"
    for link in person.links:
        if sum(link.weights) != link.score:
            yield f"has a link, {link.left} to {link.right}, whose weights do not add up"


def _rule_faults(collection: Collection, person: Person, owners: Owners) -> Iterator[str]:
    mentions = person.mentions
    if len({mention.certificate for mention in mentions}) < len(mentions):
        yield "is named twice on one certificate"
    if len({mention.side for mention in mentions if mention.child}) > 1:
        yield "is both a father and a mother"
    if len({owners[mention.father] for mention in mentions if mention.father}) > 1:
        yield "has two fathers"
    if len({owners[mention.mother] for mention in mentions if mention.mother}) > 1:
        yield "has two mothers"
    profile = person.profile
    for events, rule, noun in (
        (profile.births, TWO_BIRTHS, "births"),
        (profile.deaths, TWO_DEATHS, "deaths"),
    ):
        alone = [Person(event.number, [event], []) for event in events]
        if any(obstacle(collection.people, *pair) == rule for pair in combinations(alone, 2)):
            yield f"has two {noun}"


def _ancestry_faults(persons: list[Person], owners: Owners) -> Iterator[str]:
    children = {
        person.id: [owners[mention.child] for mention in person.mentions if mention.child]
        for person in persons
    }
    try:
        TopologicalSorter(children).prepare()
    except CycleError as error:
        yield f"person {error.args[1][0]} is their own ancestor"


def _judgement_faults(
    collection: Collection, rulings: list[Ruling], owners: Owners
) -> Iterator[str]:
    for ruling in rulings:
        judgement = ruling.judgement
        for key in (judgement.left, judgement.right):
            if judgement.id not in collection.rulings.naming(key.certificate_id):
                yield f"judgement {judgement.id!r} is not listed under {key.certificate_id!r}"
        if ruling.suspended:
            continue
        if ruling.left not in owners or ruling.right not in owners:
            yield f"judgement {judgement.id!r} is in force on a withdrawn mention"
        elif (owners[ruling.left] == owners[ruling.right]) != (judgement.verdict == "same"):
            yield f"judgement {judgement.id!r} is in force, but does not hold"


def _tie_faults(persons: list[Person], rulings: list[Ruling]) -> Iterator[str]:
    """Mentions carry copies of the judgements in force, which are what the linker obeys."""
    ruled = {
        (number, ruling.judgement.verdict, other)
        for ruling in rulings
        if not ruling.suspended
        for number, other in ((ruling.left, ruling.right), (ruling.right, ruling.left))
    }
    carried = {
        (mention.number, verdict, other)
        for person in persons
        for mention in person.mentions
        for verdict, others in (("same", mention.same), ("different", mention.apart))
        for other in others
    }
    for number, verdict, other in sorted(carried.symmetric_difference(ruled)):
        yield f"mention {number} and the judgements disagree on `{verdict}` with {other}"


def _total_faults(collection: Collection, owners: Owners, judgements: int) -> Iterator[str]:
    entries = [entry for _, entry in collection.entries()]
    current = (collection.register.certificate(entry.history[-1]) for entry in entries)
    kinds = Counter(certificate.kind for certificate in current if not certificate.retracted)
    counted = {
        "commands": sum(1 for _ in _rows(collection, keys.COMMANDS)),
        "last_mention": sum(len(entry.mentions) for entry in entries),
        "certificates": kinds.total(),
        "births": kinds["birth"],
        "deaths": kinds["death"],
        "marriages": kinds["marriage"],
        "mentions": len(owners),
        "people": len(set(owners.values())),
        "judgements": judgements,
    }
    for name, count in counted.items():
        if (total := getattr(collection.totals, name)) != count:
            yield f"the total of {name} is {total}, but there are {count}"


def _rows(collection: Collection, prefix: bytes) -> Iterable[bytes]:
    return (row for _, row in collection.database.scan(prefix))
