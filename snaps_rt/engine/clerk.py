"""What one command does: its status, its place in the register, and its effect on the totals."""

from snaps_rt.certificates.entry import Entry
from snaps_rt.certificates.schema import Certificate, Party, claimed_id, parse
from snaps_rt.commands import CaseCommand, Command, Judge, Locate, Receipt, Relink, Submit, Unjudge
from snaps_rt.engine.changes import record_change
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.rows import Cause, CauseType, Move, Totals
from snaps_rt.engine.standing import surprises, turned_away
from snaps_rt.engine.workload import Workload
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.linker import Linker
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.linking.rows import Ruling

UNLINKED = "stored, but the linker failed on it, so it is not linked; please report this"


class Clerk:
    """`replaying` is for commands that another store has accepted already."""

    def __init__(self, collection: Collection, replaying: bool) -> None:
        self._collection = collection
        self._register = collection.register
        self._people = collection.people
        self._gazetteer = collection.vocabulary.gazetteer
        self._doubts = collection.doubts
        self._runners_up = collection.runners_up
        self._replaying = replaying
        self._certificates: dict[tuple[str, str], int] = {}
        self._candidates: dict[int, int] = {}
        self.erased = ""  # a certificate whose text has left the register, for the rest to follow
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
        if isinstance(command, Unjudge):
            return self._unjudge(command, link)
        if isinstance(command, Locate):
            return self._locate(command)
        if not isinstance(command, Relink):
            return self._file(command)
        # An earlier relink is only met in the replay for a later one, and just keeps its number.
        self._record(command, self._collection.totals)
        return Receipt(None, "accepted")

    def workload(self) -> Workload:
        """Since the last call."""
        refusals, cached_rows = self.linker.refusals, self._collection.tables.cached_rows
        workload = Workload(self._certificates, self._candidates, dict(refusals), cached_rows)
        self._certificates, self._candidates = {}, {}
        refusals.clear()
        return workload

    def _submit(self, command: Submit, link: bool) -> Receipt:
        try:
            certificate = parse(command.text)
        except InvalidInputError as error:
            return Receipt(claimed_id(command.text), "rejected", errors=[str(error)])
        kind = "retraction" if certificate.retracted else str(certificate.kind)
        entry = self._register.entry(certificate.key)
        if entry is None:
            return self._counted(kind, self._accept(command, certificate, None, link))
        stored = self._register.certificate(entry.history[-1])
        if refusal := turned_away(certificate, stored):
            refusal.people = self._holders(entry, stored.parties())
            return self._counted(kind, refusal)
        return self._counted(kind, self._accept(command, certificate, stored, link))

    def _accept(
        self, command: Submit, certificate: Certificate, replaced: Certificate | None, link: bool
    ) -> Receipt:
        totals, key, parties = self._collection.totals, certificate.key, certificate.parties()
        number = self._record(command, totals)
        entry = Entry([], {}) if replaced is None else self._register.entries.require(key)
        for role in parties:
            if role not in entry.mentions:
                totals.last_mention += 1
                entry.mentions[role] = totals.last_mention
        entry.history.append(number)
        self._register.entries.put(key, entry)
        warnings = []
        if replaced is not None:
            self._withdraw_doubts(entry)
            self.linker.reviser.withdraw(replaced, entry.mentions)
            self._count(totals, replaced, -1)
            warnings += surprises(replaced, certificate)
        if parties:
            warnings += self.linker.reviser.admit(certificate, parties, number, entry.mentions)
            self._count(totals, certificate, 1)
        if replaced is not None:
            for ruling in self.linker.bench.review([key]):
                warnings.append(
                    f"judgement {ruling.judgement.id!r} is suspended: {ruling.suspended}"
                )
        if certificate.erase and (erased := self._register.erase(entry)):
            totals.erased += erased
            self.erased = key
        cause = Cause(_cause_type(certificate, replaced), key, certificate.revision_number)
        warnings += self._settle(totals, link, cause, entry.mentions)
        return Receipt(key, "accepted", self._holders(entry, parties), warnings)

    def _judge(self, command: Judge, link: bool) -> Receipt:
        judgement, totals = command.judgement, self._collection.totals
        stored = self._collection.rulings.by_id.get(judgement.id)
        if stored is not None:
            if stored.judgement == judgement:
                return Receipt(judgement.id, "unchanged", self._judged(stored))
            error_text = "another judgement is stored under this id; undo it first"
            return Receipt(judgement.id, "conflict", errors=[error_text])
        try:
            ruling = self.linker.bench.hear(judgement, totals.commands + 1, self._replaying)
        except InvalidInputError as error:
            return Receipt(judgement.id, "rejected", errors=[str(error)])
        self._record(command, totals)
        totals.judgements += 1
        self.linker.bench.enter(ruling)
        warnings = self._settle(totals, link, Cause("judgement", judgement.id), {})
        return Receipt(judgement.id, "accepted", self._judged(ruling), warnings)

    def _unjudge(self, command: Unjudge, link: bool) -> Receipt:
        ruling, totals = self._collection.rulings.by_id.get(command.id), self._collection.totals
        if ruling is None:
            return Receipt(command.id, "rejected", errors=["there is no judgement with this id"])
        self._record(command, totals)
        totals.judgements -= 1
        self.linker.bench.undo(ruling)
        warnings = self._settle(totals, link, Cause("undo", command.id), {})
        return Receipt(command.id, "accepted", self._judged(ruling), warnings)

    def _locate(self, command: Locate) -> Receipt:
        if not self._replaying:  # a replay has the last gazetteer from its start
            for name, points in command.places.items():
                self._gazetteer.enter(name, points)
        self._record_aside(command, Cause("gazetteer"))
        return Receipt(None, "accepted")

    def _file(self, command: CaseCommand) -> Receipt:
        cases = self._collection.cases
        if refusal := cases.turned_away(command):
            return refusal
        totals = self._record_aside(command, Cause("case", command.id))
        totals.case_commands += 1
        cases.enter(command, totals.commands)
        return Receipt(command.id, "accepted")

    def _record_aside(self, command: Command, cause: Cause) -> Totals:
        """For a command that moves nobody."""
        totals = self._collection.totals
        self._collection.changes.put(
            self._record(command, totals), record_change(totals, cause, [])
        )
        return totals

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

    def _settle(self, totals: Totals, link: bool, cause: Cause, own: dict[str, int]) -> list[str]:
        """Link, and record who moved. `own` are the cause's mentions. Gives any warning."""
        if link:
            self._gazetteer.keep_up()
            candidates = self.linker.resolve(totals.commands - totals.case_commands)
            self._candidates[candidates] = self._candidates.get(candidates, 0) + 1
        else:
            self.linker.forget()
            totals.unlinked += 1
        self._settle_doubts()
        moves = self._moves({number: role for role, number in own.items()})
        self._collection.changes.put(totals.commands, record_change(totals, cause, moves))
        self._note_largest(totals, moves)
        return [] if link else [UNLINKED]

    def _withdraw_doubts(self, entry: Entry) -> None:
        for number in entry.mentions.values():
            if self._people.owner(number) > 0:
                self._doubts.withdraw(number)
                self._runners_up.withdraw(number)

    def _settle_doubts(self) -> None:
        declined = self.linker.declined
        self._doubts.settle(declined)
        self._runners_up.settle(declined)
        declined.forget()

    def _moves(self, own_roles: dict[int, str]) -> list[Move]:
        people = self._people
        moved, people.moved = people.moved, {}
        moves: list[Move] = []
        for number, before in moved.items():
            after = max(people.owner(number), 0)
            if after != before and number in own_roles:
                moves.append((number, before, after, ROLE_NAMES.index(own_roles[number]), ""))
            elif after != before:
                mention = people.mention(number)
                key = self._register.certificate(mention.certificate).key
                moves.append((number, before, after, mention.role, key))
        return moves

    def _note_largest(self, totals: Totals, moves: list[Move]) -> None:
        largest: int = totals.largest_person
        most: int = totals.largest_person_mentions
        touched = [move[2] for move in moves if move[2]]
        if any(move[1] == largest for move in moves):
            most = 0
            touched.append(largest)
        for person_id in touched:
            person = self._people.persons.get(person_id)
            if person is not None and len(person.mentions) > most:
                largest, most = person_id, len(person.mentions)
        totals.largest_person, totals.largest_person_mentions = largest if most else 0, most

    def _holders(self, entry: Entry, parties: dict[str, Party]) -> dict[str, int]:
        return {role: self._people.owner(entry.mentions[role]) for role in parties}

    def _count(self, totals: Totals, certificate: Certificate, step: int) -> None:
        if certificate.retracted:
            return
        self._collection.holdings.count(certificate, step)
        totals.certificates += step
        if certificate.kind == "birth":
            totals.births += step
        elif certificate.kind == "death":
            totals.deaths += step
        else:
            totals.marriages += step

    def _counted(self, kind: str, receipt: Receipt) -> Receipt:
        outcome = kind, str(receipt.status)
        self._certificates[outcome] = self._certificates.get(outcome, 0) + 1
        return receipt


def _cause_type(certificate: Certificate, replaced: Certificate | None) -> CauseType:
    if certificate.retracted:
        return "retraction"
    return "certificate" if replaced is None else "correction"
