"""People whom no relative ties together: second partners, lone parents, and those named alone.

A record is a mention's number, a bit each for naming parents and a partner, and a year of birth.
"""

from typing import Final

from snaps_rt.blocking.blocks import Blocks, Tuning
from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.choosing import CLOSE_RIVAL, Chooser, Option
from snaps_rt.linking.dating import YEAR
from snaps_rt.linking.displacing import Displacer
from snaps_rt.linking.evidence import HOPELESS
from snaps_rt.linking.link import NAMESAKE
from snaps_rt.linking.mention import BABY, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.scoring import Scorer
from snaps_rt.linking.splitting import pieces
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.store import keys
from snaps_rt.store.table import Tables

BY_NAME: Final = 32  # a bit of `Mention.filed`
HAS_PARENTS: Final = 1 << 15
HAS_PARTNER: Final = 1 << 14
YEAR_MASK: Final = HAS_PARTNER - 1
YEARS_APART: Final = 18
SHORTLIST: Final = 8


class NamesakeMatcher:
    def __init__(
        self,
        tables: Tables,
        people: People,
        vocabulary: Vocabulary,
        scorer: Scorer,
        chooser: Chooser,
        displacer: Displacer,
    ) -> None:
        self._people = people
        self._names = vocabulary.names
        self._scorer = scorer
        self._chooser = chooser
        self._displacer = displacer
        self._blocks = Blocks(tables, keys.NAMESAKE_BLOCKS, 60_000, _describe, Tuning())

    def match(self, number: int) -> None:
        person = self._people.holder(number)
        mention = person.mention(number)
        if _is_repeat(person, mention):
            return
        key = self._key(mention)
        if not key:
            return
        record = _record(mention)
        options = self._options(person, mention, key, record)
        if not mention.filed & BY_NAME:
            mention.filed |= BY_NAME
            self._blocks.add(key, record)
            self._people.touch(self._people.holder(number))
        if options:
            self._chooser.choose(mention, options, NAMESAKE, tasks.NAMESAKES)

    def _options(self, person: Person, mention: Mention, key: str, record: int) -> list[Option]:
        people = self._people
        options, seen = [], [person.id]
        for other_record in self._blocks.neighbours(key, record):
            other_number = other_record >> 16
            if not _might_be(record, other_record) or people.owner(other_number) in seen:
                continue
            other = people.holder(other_number)
            seen.append(other.id)
            if (
                mention.part == BABY
                and other.profile.births
                and self._reopen(person, other, other_number)
            ):
                return []
            if people.share_a_parent(person.profile, other.profile):
                continue  # weighed already, as siblings
            self._scorer.candidates += 1
            evidence = self._scorer.namesake(person.profile, other.profile)
            if evidence.total > HOPELESS:
                options.append(Option(other_number, other, evidence))
            if len(seen) > SHORTLIST:
                break
        return options

    def _reopen(self, baby: Person, other: Person, number: int) -> bool:
        """Cut a namesake's link to another birth, if this one would do about as well."""
        for link in other.links:
            if link.basis == NAMESAKE and link.left == number:
                alone = next(part for part in pieces(other, [link]) if _holds(part, number))
                score = self._scorer.namesake(baby.profile, alone.profile).total
                if not alone.profile.births and score + CLOSE_RIVAL > link.score:
                    return self._displacer.displace(link)
        return False

    def unfile(self, mention: Mention) -> None:
        if mention.filed & BY_NAME:
            self._blocks.remove(self._key(mention), _record(mention))

    def _key(self, mention: Mention) -> str:
        surname = mention.surname or mention.married_name
        if not mention.forename or not surname:
            return ""
        return f"{self._names.word(mention.forename).root} {surname} {mention.home}"


def _is_repeat(person: Person, mention: Mention) -> bool:
    """Whether another mention already stands for this person under this name and place."""
    if not mention.filed & BY_NAME:
        for other in person.mentions:
            if (
                other.filed & BY_NAME
                and other.home == mention.home
                and other.forename == mention.forename
                and other.surname == mention.surname
                and (other.part == BABY) == (mention.part == BABY)
            ):
                return True
    return False


def _holds(person: Person, number: int) -> bool:
    return any(mention.number == number for mention in person.mentions)


def _record(mention: Mention) -> int:
    flags = HAS_PARENTS if mention.father and mention.mother else 0
    if mention.partners:
        flags |= HAS_PARTNER
    return mention.number << 16 | flags | mention.era // YEAR


def _describe(record: int) -> list[str]:
    return [f"{record & YEAR_MASK:04}"]


def _might_be(record: int, other: int) -> bool:
    if record & other & HAS_PARENTS:
        return False  # they would have met as siblings
    year, other_year = record & YEAR_MASK, other & YEAR_MASK
    reach = 2 * YEARS_APART if record & other & HAS_PARTNER else YEARS_APART
    return not year or not other_year or abs(year - other_year) <= reach
