"""The linking loop: work through all that a command has put in question."""

from typing import Final

from snaps_rt.certificates.register import Register
from snaps_rt.commands import Settings
from snaps_rt.linking import agenda as tasks
from snaps_rt.linking import refining
from snaps_rt.linking.agenda import Agenda
from snaps_rt.linking.choosing import Chooser
from snaps_rt.linking.couple_index import CoupleIndex
from snaps_rt.linking.couples import CoupleMatcher
from snaps_rt.linking.declined import Declined
from snaps_rt.linking.displacing import Displacer
from snaps_rt.linking.evidence import LINK_AT, SURE
from snaps_rt.linking.judgements import Bench, Rulings
from snaps_rt.linking.learning import Model
from snaps_rt.linking.merging import Merger
from snaps_rt.linking.namesakes import NamesakeMatcher
from snaps_rt.linking.people import People
from snaps_rt.linking.relatives import RelativeMatcher
from snaps_rt.linking.revising import Reviser
from snaps_rt.linking.scorers import make_scorer
from snaps_rt.linking.second_thoughts import SecondThoughts
from snaps_rt.linking.splitting import Splitter
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store.table import Tables

THOUGHTS_A_COMMAND: Final = 3


class Linker:
    """A command first changes mentions (`reviser`) or judgements (`bench`); then `resolve`."""

    def __init__(
        self,
        tables: Tables,
        register: Register,
        vocabulary: Vocabulary,
        people: People,
        rulings: Rulings,
        model: Model,
        settings: Settings,
    ) -> None:
        self._people = people
        self._model = model
        self._first_bar = SURE if settings.bootstrap else LINK_AT
        self._agenda = agenda = Agenda()
        self._scorer = scorer = make_scorer(people, vocabulary, model, settings)
        self._thoughts = thoughts = SecondThoughts(tables, people, settings.second_thoughts)
        self._splitter = splitter = Splitter(people, agenda)
        self._displacer = displacer = Displacer(people, splitter)
        merger = Merger(people, agenda, thoughts, scorer.names if settings.ref else None)
        self.refusals = merger.refusals
        self.declined = declined = Declined()
        chooser = Chooser(people, model, merger, displacer, agenda, thoughts, declined)
        index = CoupleIndex(tables, people, vocabulary)
        self._couples = CoupleMatcher(
            people, index, scorer, model, merger, displacer, agenda, thoughts, declined
        )
        self._relatives = RelativeMatcher(people, scorer, chooser)
        self._namesakes = namesakes = NamesakeMatcher(
            tables, people, vocabulary, scorer, chooser, displacer
        )
        self.reviser = Reviser(
            register, vocabulary, people, agenda, splitter, index, namesakes, thoughts
        )
        self.bench = Bench(rulings, register, people, agenda, merger, splitter)

    def resolve(self, command: int) -> int:
        """Gives the number of candidates scored."""
        self._scorer.candidates = 0
        self._model.begin(command)
        self._displacer.begin()
        self._work(is_news=True)
        self.reviser.keep_if_unsettled(command)
        self._model.pause()
        for _ in range(THOUGHTS_A_COMMAND):
            task = self._thoughts.next_woken()
            if not task:
                break
            self._reconsider(task // tasks.KINDS, task % tasks.KINDS)
            self._work(is_news=False)
        if ripe := self._thoughts.next_ripe(command):
            self.reviser.reread(ripe)
            self._work(is_news=True)
            self.reviser.keep_if_unsettled(command)
        return self._scorer.candidates

    def _work(self, *, is_news: bool) -> None:
        while task := self._agenda.take():
            number, kind = task // tasks.KINDS, task % tasks.KINDS
            if self._people.owner(number) <= 0:
                continue  # withdrawn since
            if kind == tasks.JUDGED:
                self.bench.enforce(self._people.mention(number))
                self.declined.judged.append(number)
            elif kind == tasks.SURE_COUPLE:
                self._couples.match(number, self._first_bar)
            elif kind == tasks.SIBLINGS:
                self._relatives.match_siblings(number)
            elif kind == tasks.PARTNERS:
                self._relatives.match_partners(number)
            elif kind == tasks.COUPLE:
                self._couples.match(number, LINK_AT)
            else:
                self._namesakes.match(number)
        self._thoughts.settle(is_news)

    def _reconsider(self, number: int, kind: int) -> None:
        """Undo what was done in doubt, and decide again with what is known now."""
        if self._people.owner(number) <= 0:
            return
        person = self._people.holder(number)
        if kind == tasks.REFINE:
            if links := refining.false_remarriage(self._people, self._scorer.names, person):
                self._splitter.cut(person, links)
            elif refining.is_strained(self._scorer.names, person.profile):
                self._splitter.cut(person, refining.loose_links(self._scorer, person))
        else:
            self.declined.reopen(person.mention(number), kind)
            self._splitter.cut_doubtful(number)
            self._agenda.add(kind, number)

    def forget(self) -> None:
        """For when the batch is rolled back, or a command is to be left unlinked."""
        self._agenda.clear()
        self._thoughts.forget()
        self.declined.forget()
        self.reviser.forget()
        self._scorer.names.forget()
