"""Mentions coming into the graph, leaving it, and being read again."""

from typing import Final

from snaps_rt.certificates.register import Register
from snaps_rt.certificates.schema import Certificate, Party
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.couple_index import CoupleIndex
from snaps_rt.linking.evidence import SURE
from snaps_rt.linking.mention import Mention
from snaps_rt.linking.namesakes import NamesakeMatcher
from snaps_rt.linking.naming import Namer
from snaps_rt.linking.people import People
from snaps_rt.linking.reading import Reading
from snaps_rt.linking.second_thoughts import SecondThoughts
from snaps_rt.linking.splitting import Splitter
from snaps_rt.linking.vocabulary import Vocabulary

FAMILIAR: Final = 8  # a name seen fewer times than this may yet be read differently
YOUNG: Final = 1_000  # commands, before which so may any name


class Reviser:
    def __init__(
        self,
        register: Register,
        vocabulary: Vocabulary,
        people: People,
        agenda: Agenda,
        splitter: Splitter,
        couples: CoupleIndex,
        namesakes: NamesakeMatcher,
        thoughts: SecondThoughts,
    ) -> None:
        self._register = register
        self._vocabulary = vocabulary
        self._namer = Namer(vocabulary)
        self._people = people
        self._agenda = agenda
        self._splitter = splitter
        self._couples = couples
        self._namesakes = namesakes
        self._thoughts = thoughts
        self._just_read: list[Mention] = []

    def admit(
        self,
        certificate: Certificate,
        parties: dict[str, Party],
        command: int,
        numbers: dict[str, int],
    ) -> list[str]:
        """Make each mention a person, to be resolved. Gives the warnings."""
        reading = Reading(self._vocabulary, self._namer, 1)
        self._just_read = reading.mentions(certificate, parties, command, numbers)
        for mention in self._just_read:
            self._people.add(mention)
            self._agenda.add_all(mention)
        return reading.warnings

    def withdraw(self, certificate: Certificate, numbers: dict[str, int]) -> None:
        """Take a certificate out, with every link that its text may have helped to make."""
        people, parties = self._people, certificate.parties()
        if not parties:
            return
        Reading(self._vocabulary, self._namer, -1).mentions(certificate, parties, 0, numbers)
        mentions = [people.mention(numbers[role]) for role in parties]
        heirs = [self._heir(mention.number) for mention in mentions]
        self.unfile(mentions)
        for mention in mentions:
            self._splitter.dissolve_round(mention.number)
        for mention, heir in zip(mentions, heirs, strict=True):
            people.withdraw(mention.number, heir)

    def reread(self, command: int) -> None:
        """Read a certificate again by today's counts, and resolve what was left in doubt."""
        people = self._people
        certificate = self._register.certificate(command)
        entry = self._register.entries.require(certificate.key)
        if entry.history[-1] != command:
            return
        reading = Reading(self._vocabulary, self._namer, 0)
        fresh = reading.mentions(certificate, certificate.parties(), command, entry.mentions)
        stored = [people.mention(mention.number) for mention in fresh]
        changed = any(_names(new) != _names(old) for new, old in zip(fresh, stored, strict=True))
        if changed:
            self.unfile(stored)
            for new, old in zip(fresh, stored, strict=True):
                _rename(old, new)
                person = people.holder(old.number)
                person.forget_profile()
                people.touch(person)
        self._just_read = stored
        for mention in stored:
            doubtful = self._splitter.cut_doubtful(mention.number)
            alone = bool(mention.partners) and len(people.holder(mention.number).mentions) == 1
            if changed or doubtful or alone:
                self._agenda.add_all(mention)

    def keep_if_unsettled(self, now: int) -> None:
        """Have the last certificate read again later, if a rare name left someone in doubt."""
        mentions, self._just_read = self._just_read, []
        for mention in mentions:
            if now < YOUNG or (self._has_rare_name(mention) and self._is_loose(mention)):
                self._thoughts.await_counts(mention.certificate, now)
                return

    def forget(self) -> None:
        self._just_read = []

    def _has_rare_name(self, mention: Mention) -> bool:
        names = self._vocabulary.names
        forename, surname = mention.spelt_forename, mention.spelt_surname
        return (forename > 0 and names.word(forename).count < FAMILIAR) or (
            surname > 0 and names.word(surname).count < FAMILIAR
        )

    def _is_loose(self, mention: Mention) -> bool:
        links = self._people.holder(mention.number).links
        return not links or (links[-1].left == mention.number and links[-1].score < SURE)

    def _heir(self, number: int) -> int:
        """The mention most surely the same person, or else this one."""
        links = self._people.holder(number).links
        own = [link for link in links if number in (link.left, link.right)]
        if not own:
            return number
        best = max(own, key=lambda link: link.score)
        return best.left + best.right - number

    def unfile(self, mentions: list[Mention]) -> None:
        for mention in mentions:
            self._couples.unfile(mention)
            self._namesakes.unfile(mention)
            mention.filed = 0


def _names(mention: Mention) -> tuple[int, int, int, int, int]:
    return mention.forename, mention.surname, mention.alias, mention.married_name, mention.home


def _rename(old: Mention, new: Mention) -> None:
    """Only values are taken over: the rules that links were checked against stay as they were."""
    old.forename, old.middle_name = new.forename, new.middle_name
    old.surname, old.alias, old.married_name = new.surname, new.alias, new.married_name
    old.spelt_forename, old.spelt_surname = new.spelt_forename, new.spelt_surname
    old.spelt_married_name, old.child_forename = new.spelt_married_name, new.child_forename
    old.place, old.home, old.address, old.trade = new.place, new.home, new.address, new.trade
