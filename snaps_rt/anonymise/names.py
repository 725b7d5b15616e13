"""Forenames and surnames. They share one mapping, since a word may be used as both."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from functools import cache

from snaps_rt.anonymise.clusters import cluster
from snaps_rt.anonymise.initials import secret_alphabet
from snaps_rt.anonymise.pseudonyms import Pseudonyms
from snaps_rt.anonymise.public import FEMALE, MALE, SURNAME, PublicNames
from snaps_rt.anonymise.secret import Secret
from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.words import is_mostly_unread


class Names:
    """`written` counts each text by its pool, which is empty for a forename of unknown sex."""

    def __init__(
        self,
        written: Counter[tuple[str, str]],
        public: PublicNames,
        taboo: Set[str],
        secret: Secret,
    ) -> None:
        uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        forenames: set[str] = set()
        for (text, pool), count in written.items():
            words = read_surnames(text) if pool == SURNAME else read_forenames(text)
            for word in words:
                # A use of unknown sex should not outvote those that give one.
                uses[word][pool or FEMALE] += count if pool else (count + 1) // 2
                uses[word][MALE] += 0 if pool else count // 2
            if pool != SURNAME:
                forenames.update(words)
        in_full = {word: counts for word, counts in uses.items() if not _is_initial(word)}
        abbreviated = {word[0] for word in forenames if _is_initial(word)}
        self._alphabet = secret_alphabet(
            forenames, public[FEMALE] + public[MALE], secret.random("initials")
        )

        def initial_of(word: str) -> str:
            # Only where an initial needs it, since a shared first letter tells a little.
            is_needed = word[0] in abbreviated and word in forenames
            return self._alphabet.get(word[0], "") if is_needed else ""

        random = secret.random("names")
        self._pseudonyms = Pseudonyms(cluster(in_full), public, taboo, random, initial_of).of
        self.forename = cache(self._forename)
        self.surname = cache(self._surname)

    def _forename(self, text: str) -> str:
        return self._replaced(read_forenames(text), " ")

    def _surname(self, text: str) -> str:
        return self._replaced(read_surnames(text), "/")

    def _replaced(self, words: Iterable[str], separator: str) -> str:
        names = (
            self._alphabet.get(word[0]) if _is_initial(word) else self._pseudonyms[word]
            for word in words
        )
        return separator.join(name.capitalize() for name in names if name)


def _is_initial(word: str) -> bool:
    return len(word) == 1 or is_mostly_unread(word)
