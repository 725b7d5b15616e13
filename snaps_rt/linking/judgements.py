"""Humans' rulings. They bind the linker, and yield only to each other and to the certificates."""

from typing import Final

from snaps_rt.certificates.register import Register
from snaps_rt.commands import Judgement, MentionKey
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.constraints import entailed
from snaps_rt.linking.evidence import FIELDS, PRIOR
from snaps_rt.linking.link import JUDGEMENT, Link
from snaps_rt.linking.mention import Mention, from_row, to_row
from snaps_rt.linking.merging import Merger
from snaps_rt.linking.people import People
from snaps_rt.linking.rows import Ruling
from snaps_rt.linking.second_thoughts import SecondThoughts
from snaps_rt.linking.splitting import Splitter, weakest_between
from snaps_rt.store import keys
from snaps_rt.store.table import Table, Tables, unpacker

CERTAIN: Final = 10_000
MOST_CONNECTED: Final = 2_000  # judgements that bear on one another through shared certificates


class Rulings:
    """Judgements by id, and the ids of those that name each certificate."""

    def __init__(self, tables: Tables) -> None:
        self.by_id: Table[Ruling] = tables.open(keys.JUDGEMENTS, 2_000, unpacker(Ruling))
        self._by_certificate: Table[list[str]] = tables.open(
            keys.JUDGED_CERTIFICATES, 2_000, unpacker(list[str])
        )

    def add(self, ruling: Ruling) -> None:
        self.by_id.put(ruling.judgement.id, ruling)
        for key in ruling.judgement.certificates():
            self._by_certificate.put(key, [*self.naming(key), ruling.judgement.id])

    def remove(self, ruling: Ruling) -> None:
        self.by_id.delete(ruling.judgement.id)
        for key in ruling.judgement.certificates():
            if others := [each for each in self.naming(key) if each != ruling.judgement.id]:
                self._by_certificate.put(key, others)
            else:
                self._by_certificate.delete(key)

    def connected(self, certificates: list[str]) -> list[Ruling]:
        """All that bear on these certificates: those in force first, then by age."""
        found: dict[str, Ruling] = {}
        waiting = list(certificates)
        while waiting:
            for ruling_id in self.naming(waiting.pop()):
                if ruling_id not in found:
                    found[ruling_id] = self.by_id.require(ruling_id)
                    waiting += found[ruling_id].judgement.certificates()
        return sorted(found.values(), key=lambda ruling: (bool(ruling.suspended), ruling.command))

    def naming(self, certificate: str) -> list[str]:
        return self._by_certificate.get(certificate) or []


class Bench:
    """Judgements are tried on a graph of the bare certificates, without the linker's own links."""

    def __init__(
        self,
        rulings: Rulings,
        register: Register,
        people: People,
        agenda: Agenda,
        merger: Merger,
        splitter: Splitter,
    ) -> None:
        self._rulings = rulings
        self._register = register
        self._people = people
        self._agenda = agenda
        self._merger = merger
        self._splitter = splitter

    def hear(self, judgement: Judgement, command: int, heard_before: bool) -> Ruling:
        """The ruling that this judgement would become. Changes nothing; raises if it is refused.

        One that was heard before is not tried again, as the text it rested on may be erased.
        """
        ruling = Ruling(
            judgement, command, self._number(judgement.left), self._number(judgement.right)
        )
        if heard_before:
            return ruling
        if ruling.left == ruling.right:
            raise InvalidInputError("`left` and `right` are the same mention")
        connected = self._rulings.connected(judgement.certificates())
        if len(connected) >= MOST_CONNECTED:
            raise InvalidInputError(f"at most {MOST_CONNECTED} judgements may bear on one another")
        in_force = [each for each in connected if not each.suspended]
        if objection := self._try([*in_force, ruling])[-1]:
            raise InvalidInputError(objection)
        return ruling

    def enter(self, ruling: Ruling) -> None:
        self._rulings.add(ruling)
        self.review(ruling.judgement.certificates())

    def undo(self, ruling: Ruling) -> None:
        self._rulings.remove(ruling)
        for number in (ruling.left, ruling.right):
            if self._people.owner(number) > 0:
                self._bind(number, (), ())
        self.review(ruling.judgement.certificates())

    def review(self, certificates: list[str]) -> list[Ruling]:
        """Put in force each judgement on these that is possible. Gives those newly suspended."""
        rulings = self._rulings.connected(certificates)
        newly_suspended = []
        ties: dict[int, tuple[list[int], list[int]]] = {}
        for ruling, objection in zip(rulings, self._try(rulings), strict=True):
            if objection and not ruling.suspended:
                newly_suspended.append(ruling)
            ruling.suspended = objection
            self._rulings.by_id.put(ruling.judgement.id, ruling)
            for number, other in ((ruling.left, ruling.right), (ruling.right, ruling.left)):
                same, apart = ties.setdefault(number, ([], []))
                if not objection:
                    (same if ruling.judgement.verdict == "same" else apart).append(other)
        for number, (same, apart) in ties.items():
            if self._people.owner(number) > 0:
                self._bind(number, tuple(same), tuple(apart))
        return newly_suspended

    def enforce(self, mention: Mention) -> None:
        """Join a mention to those judged the same, cutting whatever links stand in the way."""
        for other in mention.same:
            link = _judged_link(mention.number, other)
            person = self._people.holder(mention.number)
            if person is self._people.holder(other):
                weakest = weakest_between(person, mention.number, other)
                if weakest.score < CERTAIN:
                    person.links[person.links.index(weakest)] = link
                    self._people.touch(person)
            elif not self._merger.merge(link):
                self._start_afresh(self._register.certificate(mention.certificate).key)
                return

    def _start_afresh(self, certificate: str) -> None:
        """Strip the judged certificates of all links, and join them just as their trial did.

        They are tried again first: a name read anew may have made a judgement impossible, and
        two that cannot both hold would cut each other's links for ever.
        """
        self.review([certificate])
        rulings = self._rulings.connected([certificate])
        for number in self._live_mentions(rulings):
            self._splitter.isolate(number)
        for ruling in rulings:
            if not ruling.suspended and ruling.judgement.verdict == "same":
                self._merger.merge(_judged_link(ruling.left, ruling.right))

    def _bind(self, number: int, same: tuple[int, ...], apart: tuple[int, ...]) -> None:
        mention = self._people.mention(number)
        if (mention.same, mention.apart) == (same, apart):
            return
        loosened = not set(mention.same) <= set(same) or not set(mention.apart) <= set(apart)
        mention.same, mention.apart = same, apart
        person = self._people.holder(number)
        person.forget_profile()
        self._people.touch(person)
        if loosened or any(self._people.owner(other) == person.id for other in apart):
            self._splitter.dissolve_round(number)
            self._agenda.add_all(mention)
        self._agenda.add(tasks.JUDGED, number)

    def _try(self, rulings: list[Ruling]) -> list[str]:
        """For each ruling, what makes it impossible after those before it, if anything."""
        bare = People(Tables())
        for number in self._live_mentions(rulings):
            copy = from_row(to_row(self._people.mention(number)))
            copy.same = copy.apart = ()
            bare.add(copy)
        merger = Merger(bare, Agenda(), SecondThoughts(Tables(), bare, enabled=False), None)
        return [_objection(bare, merger, ruling) for ruling in rulings]

    def _live_mentions(self, rulings: list[Ruling]) -> list[int]:
        certificates = dict.fromkeys(
            key for ruling in rulings for key in ruling.judgement.certificates()
        )
        return [
            number
            for key in certificates
            for number in self._register.entries.require(key).mentions.values()
            if self._people.owner(number) > 0
        ]

    def _number(self, key: MentionKey) -> int:
        entry = self._register.entry(key.certificate_id)
        if entry is None:
            raise InvalidInputError(f"there is no certificate {key.certificate_id!r}")
        number = entry.mentions.get(key.role, 0)
        if self._people.owner(number) <= 0:
            raise InvalidInputError(f"certificate {key.certificate_id!r} has no {key.role!r}")
        return number


def _objection(bare: People, merger: Merger, ruling: Ruling) -> str:
    if bare.owner(ruling.left) <= 0 or bare.owner(ruling.right) <= 0:
        return "one of its mentions has been withdrawn"
    one, other = bare.holder(ruling.left), bare.holder(ruling.right)
    left, right = one.mention(ruling.left), other.mention(ruling.right)
    if ruling.judgement.verdict == "different":
        if one is other:
            return "other judgements make them one person"
        left.apart += (right.number,)
        right.apart += (left.number,)
        one.forget_profile()
        other.forget_profile()
        return ""
    if one is other:
        return ""
    left.same += (right.number,)
    refusal = entailed(bare, one, other)
    if isinstance(refusal, str) or not merger.merge(_judged_link(left.number, right.number)):
        left.same = left.same[:-1]
        reason = refusal if isinstance(refusal, str) else "their ancestors cannot be merged"
        return f"they cannot be one person: {reason}"
    return ""


def _judged_link(left: int, right: int) -> Link:
    weights = [CERTAIN if field == PRIOR else 0 for field in range(len(FIELDS))]
    return Link(left, right, JUDGEMENT, CERTAIN, weights)
