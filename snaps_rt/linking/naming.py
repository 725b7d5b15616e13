"""The names on one certificate: spellings mended, swaps undone, maiden told from married."""

from typing import Final

from rapidfuzz.distance import OSA

from snaps_rt.certificates.names import (
    is_known_forename,
    read_forenames,
    read_surnames,
    surnames_of,
)
from snaps_rt.certificates.schema import Party, Text
from snaps_rt.linking.mention import BABY, FEMALE, MALE, NEWLYWED, SINGLE, Mention
from snaps_rt.linking.vocabulary import SURNAME, Vocabulary
from snaps_rt.linking.word import Word

SWAPS: Final = 1000  # the key under which `customs` counts swapped names
FEWEST_SWAPS: Final = 0.001
KNOWN_FORENAME: Final = 8


class Namer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._names = vocabulary.names
        self._customs = vocabulary.customs

    def name(self, mention: Mention, party: Party, step: int) -> bool:
        """Fill in what the party's own fields say. True if they give a maiden surname."""
        known_by, family = surnames_of(party)
        maiden = bool(family and read_surnames(str(family)))
        if not maiden:
            family = known_by
        elif known_by and (married := self._surname(known_by, step)):
            mention.spelt_married_name = married.code
            mention.married_name = married.standards[SURNAME]
        given = party.forename
        if given == family and isinstance(given, str) and " " in given.strip():
            return False  # the same phrase in both fields is a remark, in whatever language
        forename, surname = self._forename(given, mention.sex, step), self._surname(family, step)
        if self._look_swapped(forename, surname, step):
            given, family = family, given
            forename, surname = self._forename(given, 0, 0), self._surname(family, 0)
        if forename is not None:
            mention.spelt_forename = forename.code
            mention.forename = forename.standards[mention.sex]
            if len(forenames := read_forenames(str(given))) > 1:
                mention.middle_name = self._names.see(forenames[1], 0, 0).standards[mention.sex]
        if surname is not None:
            mention.spelt_surname = surname.code
            mention.surname = surname.standards[SURNAME]
            if len(surnames := read_surnames(str(family))) > 1:
                mention.alias = self._names.see(surnames[1], 0, 0).standards[SURNAME]
        if party.other_surnames and (other := self._surname(party.other_surnames[0], 0)):
            mention.alias = other.standards[SURNAME]
        return maiden

    def maleness(self, mention: Mention) -> int:
        """1 if the forename is plainly a man's, -1 if a woman's, and otherwise 0."""
        if not mention.forename:
            return 0
        counts = self._names.word(mention.forename).counts
        if counts[MALE] > 8 * counts[FEMALE] + 3:
            return 1
        return -1 if counts[FEMALE] > 8 * counts[MALE] + 3 else 0

    def tell_married_name(
        self, wife: Mention, husband: Mention | None, father: Mention | None
    ) -> None:
        """Decide whether the only surname given for a woman is her own or a husband's."""
        if not wife.surname or wife.part == BABY:
            return
        if father is not None and father.surname:
            married = not self._alike(wife.surname, father.surname) and (
                wife.status > SINGLE if wife.part == NEWLYWED else wife.status != SINGLE
            )
            married = married and (husband is not None or wife.status > SINGLE)
        elif husband is not None and wife.part != NEWLYWED and husband.surname:
            married = self._alike(wife.surname, husband.surname) and self._takes_his_name(wife)
        else:
            married = False
        if married:
            wife.married_name, wife.spelt_married_name = wife.surname, wife.spelt_surname
            if husband is None or not self._alike(wife.surname, husband.surname):
                wife.alias = wife.alias or wife.surname  # or else her father's is the one misread
            wife.surname = wife.spelt_surname = 0

    def count_custom(self, role: int, wife: Party, husband: Party, step: int) -> None:
        if wife.surname or wife.maiden_surname:
            hers = read_surnames(str(surnames_of(wife)[0] or ""))
            his = hers == read_surnames(str(husband.surname))
            self._customs.add(2 * role + his, step)

    def share_surname(self, child: Mention, father: Mention) -> None:
        """Father and child lend each other a surname, or offer a second if theirs differ."""
        for one, other in ((child, father), (father, child)):
            if other.surname and one.forename == other.surname and one.surname != other.surname:
                one.forename, one.surname = one.surname, one.forename
                one.spelt_forename, one.spelt_surname = one.spelt_surname, one.spelt_forename
        if not child.surname:
            child.surname = father.surname
        elif not father.surname:
            father.surname = child.surname
        elif child.surname != father.surname:
            child.alias = child.alias or father.surname
            father.alias = father.alias or child.surname

    def _takes_his_name(self, wife: Mention) -> bool:
        """Whether this role usually gives a wife under her husband's surname, as at first."""
        customs = self._customs
        return 3 * (customs.count(2 * wife.role + 1) + 2) > 2 * customs.count(2 * wife.role)

    def _alike(self, one: int, other: int) -> bool:
        if one == other or not other:
            return one == other
        return OSA.distance(self._names.word(one).text, self._names.word(other).text) <= 1

    def _forename(self, text: Text, sex: int, step: int) -> Word | None:
        names = read_forenames(str(text)) if text else ()
        return self._names.see(names[0], sex, step) if names else None

    def _surname(self, text: Text, step: int) -> Word | None:
        names = read_surnames(str(text)) if text else ()
        return self._names.see(names[0], SURNAME, step) if names else None

    def _look_swapped(self, forename: Word | None, surname: Word | None, step: int) -> bool:
        """Whether each name fits the other's field so much better that a swap is the likelier."""
        if forename is not None and 3 * forename.counts[SURNAME] + 6 < forename.count:
            return False
        total = self._names.census.total
        swap_odds = (self._customs.count(SWAPS) + FEWEST_SWAPS * (total + 2000)) / (
            total / 2 + 1000
        )
        odds = swap_odds
        if forename is not None:
            odds *= self._surname_odds(forename, swap_odds)
        if surname is not None:
            odds /= self._surname_odds(surname, swap_odds)
        # Counting those that merely lean that way lets the estimate climb to the true rate.
        if odds > 8 * swap_odds:
            self._customs.add(SWAPS, step)
        return odds > 1

    def _surname_odds(self, word: Word, swap_odds: float) -> float:
        """How much likelier the word is a surname than a forename, discounting swapped uses."""
        if len(word.text) == 1:
            return 1 / 100
        as_surname = self._names.word(word.standards[SURNAME]).counts[SURNAME]
        as_forename = 0
        for sex in (0, MALE, FEMALE):
            as_forename += self._names.word(word.standards[sex]).counts[sex]
        strays = min(2 * swap_odds, 0.7)
        surname_uses = max(as_surname - strays * as_forename, 0) + 0.5
        forename_uses = max(as_forename - strays * as_surname, 0) + 0.5
        # Where swaps are very common the counts alone cannot tell which field is which.
        if is_known_forename(self._names.word(word.standards[0]).text):
            forename_uses += strays * KNOWN_FORENAME * (as_forename + as_surname)
        return surname_uses / forename_uses
