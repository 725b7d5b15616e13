"""The linking loop: read a certificate, then work through all that it puts in question."""

from typing import Final

from snaps_rt.certificates.register import Register
from snaps_rt.certificates.schema import Certificate, Party
from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.choosing import Chooser
from snaps_rt.linking.couple_index import CoupleIndex
from snaps_rt.linking.couples import CoupleMatcher
from snaps_rt.linking.evidence import LINK_AT, SURE
from snaps_rt.linking.learning import Model
from snaps_rt.linking.merging import Merger
from snaps_rt.linking.namesakes import NamesakeMatcher
from snaps_rt.linking.naming import Namer
from snaps_rt.linking.people import People
from snaps_rt.linking.reading import Reading
from snaps_rt.linking.relatives import RelativeMatcher
from snaps_rt.linking.scoring import Scorer
from snaps_rt.linking.second_thoughts import SecondThoughts
from snaps_rt.linking.settings import Settings
from snaps_rt.linking.splitting import Splitter
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store.table import Tables

THOUGHTS_A_COMMAND: Final = 3


class Linker:
    def __init__(
        self,
        tables: Tables,
        register: Register,
        vocabulary: Vocabulary,
        people: People,
        settings: Settings,
    ) -> None:
        self._register = register
        self._vocabulary = vocabulary
        self._people = people
        self._first_bar = SURE if settings.bootstrap else LINK_AT
        self._namer = Namer(vocabulary)
        self._agenda = agenda = Agenda()
        self._model = model = Model(tables)
        self._scorer = scorer = Scorer(people, vocabulary, model, settings)
        self._thoughts = thoughts = SecondThoughts(tables, people, settings.second_thoughts)
        self._splitter = Splitter(people, agenda)
        merger = Merger(people, agenda, thoughts)
        chooser = Chooser(people, model, merger, agenda, thoughts)
        self._index = CoupleIndex(tables, people, vocabulary)
        self._couples = CoupleMatcher(people, self._index, scorer, model, merger, agenda, thoughts)
        self._relatives = RelativeMatcher(people, scorer, chooser)
        self._namesakes = NamesakeMatcher(tables, people, vocabulary, scorer, chooser)

    def admit(
        self,
        certificate: Certificate,
        parties: dict[str, Party],
        command: int,
        numbers: dict[str, int],
    ) -> list[str]:
        reading = Reading(self._vocabulary, self._namer, 1)
        for mention in reading.mentions(certificate, parties, command, numbers):
            self._people.add(mention)
            self._agenda.add_all(mention)
        return reading.warnings

    def withdraw(self, certificate: Certificate, numbers: dict[str, int]) -> None:
        for role in certificate.parties():
            self._people.withdraw(numbers[role], numbers[role])

    def resolve(self, command: int) -> None:
        self._model.begin(command)
        self._work()
        for _ in range(THOUGHTS_A_COMMAND):
            task = self._thoughts.next_woken()
            if not task:
                break
            self._reconsider(task)
            self._work()

    def _reconsider(self, task: int) -> None:
        number, kind = divmod(task, tasks.KINDS)
        if self._people.owner(number) > 0:
            person = self._people.holder(number)
            weak = [link for link in person.links if link.left == number and link.score < SURE]
            self._splitter.cut(person, weak)
            self._agenda.add(kind, number)

    def _work(self) -> None:
        while task := self._agenda.take():
            number, kind = task // tasks.KINDS, task % tasks.KINDS
            if kind == tasks.SURE_COUPLE:
                self._couples.match(number, self._first_bar)
            elif kind == tasks.SIBLINGS:
                self._relatives.match_siblings(number)
            elif kind == tasks.PARTNERS:
                self._relatives.match_partners(number)
            elif kind == tasks.COUPLE:
                self._couples.match(number, LINK_AT)
            else:
                self._namesakes.match(number)

    def forget(self) -> None:
        self._agenda.clear()
        self._scorer.names.forget()
