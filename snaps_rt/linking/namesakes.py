"""People whom no relative ties together: second partners, lone parents, and those named alone.

A record is a mention's number, then a bit for whether it names a parent, then its year of birth.
"""

from typing import Final

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.choosing import Chooser, Option
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.evidence import HOPELESS
from snaps_rt.linking.link import NAMESAKE
from snaps_rt.linking.mention import Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.scoring import Scorer
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store import keys
from snaps_rt.store.table import Tables

BY_NAME: Final = 32  # a bit of `Mention.filed`
HAS_PARENTS: Final = 1 << 15
YEARS_APART: Final = 36
SHORTLIST: Final = 8


class NamesakeMatcher:
    def __init__(
        self,
        tables: Tables,
        people: People,
        vocabulary: Vocabulary,
        scorer: Scorer,
        chooser: Chooser,
    ) -> None:
        self._people = people
        self._names = vocabulary.names
        self._scorer = scorer
        self._chooser = chooser
        self._blocks = Blocks(tables, keys.NAMESAKE_BLOCKS, 200_000, _describe, Tuning())

    def match(self, number: int) -> None:
        people = self._people
        person = people.holder(number)
        mention = person.mention(number)
        key = self._key(mention)
        if not key:
            return
        record = _record(mention)
        options, seen, filed = [], {person.id}, False
        for other_record in self._blocks.neighbours(key, record):
            other_number = other_record >> 16
            owner = people.owner(other_number)
            filed = filed or owner == person.id
            if owner not in seen and _might_be(record, other_record) and len(seen) <= SHORTLIST:
                seen.add(owner)
                other = people.holder(other_number)
                evidence = self._scorer.namesake(person.profile, other.profile)
                if evidence.total > HOPELESS:
                    options.append(Option(other_number, other, evidence))
        if not filed and not mention.filed & BY_NAME:
            mention.filed |= BY_NAME
            self._blocks.add(key, record)
            people.touch(person)
        elif mention.number != person.id and not mention.filed & BY_NAME:
            return
        if options:
            self._chooser.choose(number, options, NAMESAKE, tasks.NAMESAKES)

    def unfile(self, mention: Mention) -> None:
        if mention.filed & BY_NAME:
            self._blocks.remove(self._key(mention), _record(mention))

    def _key(self, mention: Mention) -> str:
        surname = mention.surname or mention.married_name
        if not mention.forename or not surname:
            return ""
        return f"{self._names.word(mention.forename).root} {surname} {mention.home}"


def _record(mention: Mention) -> int:
    has_parents = HAS_PARENTS if mention.father and mention.mother else 0
    return mention.number << 16 | has_parents | mention.era // YEAR


def _describe(record: int) -> list[str]:
    return [f"{record & HAS_PARENTS - 1:04}"]


def _might_be(record: int, other: int) -> bool:
    if record & other & HAS_PARENTS:
        return False  # they would have met as siblings
    year, other_year = record & HAS_PARENTS - 1, other & HAS_PARENTS - 1
    return not year or not other_year or abs(year - other_year) <= YEARS_APART
