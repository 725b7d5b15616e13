"""The indexes behind search, kept up at each commit."""

from snaps_rt.linking.people import People
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.search.card import Card, Codes, read_card, write_card
from snaps_rt.search.likeness import ForenameLikeness, Likeness, PlaceLikeness
from snaps_rt.search.pages import PagedSets
from snaps_rt.search.postings import POSTING_BYTES, path_of, postings, surname_of
from snaps_rt.search.spellings import Spellings
from snaps_rt.store import keys
from snaps_rt.store.table import Tables


class SearchIndex:
    """`keywords` leads from a surname to its postings; the rest, from a word to those like it."""

    def __init__(self, tables: Tables, people: People, vocabulary: Vocabulary) -> None:
        self._people = people
        self.names = vocabulary.names
        self.gazetteer = vocabulary.gazetteer
        self.keywords = PagedSets(tables, keys.SEARCH + b"k", POSTING_BYTES, path_of)
        self.forenames = Spellings(tables, keys.SEARCH + b"f", vocabulary.names, ForenameLikeness())
        self.surnames = Spellings(tables, keys.SEARCH + b"s", vocabulary.names, Likeness())
        self.places = Spellings(tables, keys.SEARCH + b"p", vocabulary.places, PlaceLikeness())

    def surnames_near(self, asked: tuple[str, ...]) -> dict[int, int]:
        """By code, each stored surname's similarity to whichever of these it is most like."""
        surnames: dict[int, int] = {}
        for surname in asked:
            for code, similarity in self.surnames.near(surname).items():
                surnames[code] = max(similarity, surnames.get(code, 0))
        return surnames

    def refile(self, cards: dict[int, bytes]) -> None:
        """File the persons changed in this batch, given the card that each id had before it."""
        people = self._people
        for person_id, old in cards.items():
            new = b""
            if people.owner(person_id) == person_id:
                person = people.persons.require(person_id)
                new = person.card = write_card(person, people)
            if new != old:
                self._replace(person_id, read_card(old), read_card(new))

    def _replace(self, person_id: int, old: Card, new: Card) -> None:
        before, after = postings(person_id, old), postings(person_id, new)
        for posting in before - after:
            self.keywords.remove(surname_of(posting), posting)
        for posting in after - before:
            self.keywords.add(surname_of(posting), posting)
        for spellings, lost, gained in zip(
            (self.forenames, self.surnames, self.places), _words(old), _words(new), strict=True
        ):
            if lost != gained:
                _count_uses(spellings, gained, 1)
                _count_uses(spellings, lost, -1)


def _words(card: Card) -> tuple[Codes, Codes, Codes]:
    _, forenames, middle_name, surnames, husbands, events = card
    return (*forenames, middle_name), surnames + husbands, tuple([event[4] for event in events])


def _count_uses(spellings: Spellings, codes: Codes, step: int) -> None:
    for code in codes:
        if code:
            spellings.use(code, step)
