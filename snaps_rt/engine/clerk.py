"""What one command does: its status, its place in the register, and its effect on the totals."""

from snaps_rt.certificates.entry import Entry
from snaps_rt.certificates.schema import Certificate, Party, claimed_id, parse
from snaps_rt.commands import Command, Judge, Receipt, Submit, Unjudge
from snaps_rt.engine.changes import net_change
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.rows import Totals
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.linker import Linker
from snaps_rt.linking.rows import Ruling

UNLINKED = "stored, but the linker failed on it, so it is not linked; please report this"


class Clerk:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._register = collection.register
        self._people = collection.people
        self.linker = Linker(
            collection.tables,
            collection.register,
            collection.vocabulary,
            collection.people,
            collection.rulings,
            collection.model,
            collection.settings,
        )

    def apply(self, command: Command, link: bool) -> Receipt:
        if isinstance(command, Submit):
            return self._submit(command, link)
        if isinstance(command, Judge):
            return self._judge(command, link)
        return self._unjudge(command, link)

    def _submit(self, command: Submit, link: bool) -> Receipt:
        try:
            certificate = parse(command.text)
        except InvalidInputError as error:
            return Receipt(claimed_id(command.text), "rejected", errors=[str(error)])
        key, revision = certificate.key, certificate.revision_number
        entry = self._register.entry(key)
        if entry is None:
            return self._accept(command, certificate, Entry(revision, [], {}), None, link)
        current = self._register.certificate(entry.history[-1])
        if revision > entry.revision:
            return self._accept(command, certificate, entry, current, link)
        people = self._holders(entry, current.parties())
        if revision < entry.revision:
            warning = f"revision {entry.revision} is already stored"
            return Receipt(key, "stale", people, warnings=[warning])
        if certificate.says_the_same(current):
            return Receipt(key, "unchanged", people)
        error_text = f"revision {revision} is stored with other content; send a higher `revision`"
        return Receipt(key, "conflict", people, errors=[error_text])

    def _accept(
        self,
        command: Submit,
        certificate: Certificate,
        entry: Entry,
        replaced: Certificate | None,
        link: bool,
    ) -> Receipt:
        totals = self._collection.totals
        number = self._record(command, totals)
        parties = certificate.parties()
        for role in parties:
            if role not in entry.mentions:
                totals.last_mention += 1
                entry.mentions[role] = totals.last_mention
        entry.revision = certificate.revision_number
        entry.history.append(number)
        self._register.entries.put(certificate.key, entry)
        warnings = []
        if replaced is not None:
            self.linker.reviser.withdraw(replaced, entry.mentions)
            _count(totals, replaced, -1)
            warnings += _surprises(replaced, certificate)
        if parties:
            warnings += self.linker.reviser.admit(certificate, parties, number, entry.mentions)
            _count(totals, certificate, 1)
        if replaced is not None:
            for ruling in self.linker.bench.review([certificate.key]):
                warnings.append(
                    f"judgement {ruling.judgement.id!r} is suspended: {ruling.suspended}"
                )
        self._settle(totals, link, warnings)
        return Receipt(certificate.key, "accepted", self._holders(entry, parties), warnings)

    def _judge(self, command: Judge, link: bool) -> Receipt:
        judgement, totals = command.judgement, self._collection.totals
        stored = self._collection.rulings.by_id.get(judgement.id)
        if stored is not None:
            if stored.judgement == judgement:
                return Receipt(judgement.id, "unchanged", self._judged(stored))
            error_text = "another judgement is stored under this id; undo it first"
            return Receipt(judgement.id, "conflict", errors=[error_text])
        try:
            ruling = self.linker.bench.hear(judgement, totals.commands + 1)
        except InvalidInputError as error:
            return Receipt(judgement.id, "rejected", errors=[str(error)])
        self._record(command, totals)
        totals.judgements += 1
        self.linker.bench.enter(ruling)
        warnings: list[str] = []
        self._settle(totals, link, warnings)
        return Receipt(judgement.id, "accepted", self._judged(ruling), warnings)

    def _unjudge(self, command: Unjudge, link: bool) -> Receipt:
        ruling, totals = self._collection.rulings.by_id.get(command.id), self._collection.totals
        if ruling is None:
            return Receipt(command.id, "rejected", errors=["there is no judgement with this id"])
        self._record(command, totals)
        totals.judgements -= 1
        self.linker.bench.undo(ruling)
        warnings: list[str] = []
        self._settle(totals, link, warnings)
        return Receipt(command.id, "accepted", self._judged(ruling), warnings)

    def _judged(self, ruling: Ruling) -> dict[str, int]:
        owners = {
            "left": self._people.owner(ruling.left),
            "right": self._people.owner(ruling.right),
        }
        return {side: owner for side, owner in owners.items() if owner > 0}

    def _record(self, command: Command, totals: Totals) -> int:
        totals.commands += 1
        self._collection.totals_table.put(0, totals)
        self._register.record(totals.commands, command)
        return totals.commands

    def _settle(self, totals: Totals, link: bool, warnings: list[str]) -> None:
        if link:
            self.linker.resolve(totals.commands)
        else:
            self.linker.forget()
            totals.unlinked += 1
            warnings.append(UNLINKED)
        change = net_change(self._people)
        self._collection.changes.put(totals.commands, change)
        totals.merges += change.merges
        totals.splits += change.splits
        for mention, before, after in change.moves:
            totals.mentions += (after > 0) - (before > 0)
            totals.people += (after == mention) - (before == mention)

    def _holders(self, entry: Entry, parties: dict[str, Party]) -> dict[str, int]:
        return {role: self._people.owner(entry.mentions[role]) for role in parties}


def _count(totals: Totals, certificate: Certificate, step: int) -> None:
    if certificate.retracted:
        return
    totals.certificates += step
    if certificate.kind == "birth":
        totals.births += step
    elif certificate.kind == "death":
        totals.deaths += step
    else:
        totals.marriages += step


def _surprises(old: Certificate, new: Certificate) -> list[str]:
    """Signs that a sender has reused an id by mistake, rather than corrected its certificate."""
    if old.retracted or new.retracted:
        return []
    if old.kind != new.kind:
        return [f"this revision turns a {old.kind} into a {new.kind}"]
    before, after = _names(old), _names(new)
    if before and after and before.isdisjoint(after):
        return ["this revision changes every name"]
    return []


def _names(certificate: Certificate) -> set[tuple[str, str]]:
    return {
        (role, str(name).casefold())
        for role, party in certificate.parties().items()
        for name in (party.forename, party.surname, party.maiden_surname)
        if name
    }
