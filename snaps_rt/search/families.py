"""Searching by relatives' names, or by both of a woman's surnames.

No posting holds these. So each name asked for is looked up in the index, which leads to a bounded
pool of candidates, and those are scored from their own cards and their relatives'.
"""

from collections.abc import Iterable
from typing import Final

from snaps_rt.linking.mention import FEMALE, MALE
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.tally import values
from snaps_rt.search.card import BLANK, Card, Codes, read_card
from snaps_rt.search.index import SearchIndex
from snaps_rt.search.likeness import EXACT, UNKNOWN
from snaps_rt.search.postings import HUSBAND_CREDIT, MIDDLE_NAME_CREDIT, postings
from snaps_rt.search.ranking import (
    Leaders,
    Match,
    Ranked,
    Ranking,
    match_of,
    rank_as_given,
    scorer_of,
)
from snaps_rt.search.terms import Name, Terms

POOL: Final = 300  # people taken from the index for each name asked for
CROSSED: Final = 5_000  # ids taken for each surname, to find who has them all
MAX_CANDIDATES: Final = 2_000  # for each name
RELATIVE_WEIGHT: Final = 15  # for each of a relative's two names
BOTH_SURNAMES_WEIGHT: Final = 15
_SEXES: Final = {"father": MALE, "mother": FEMALE, "spouse": 0}

Likeness = int | None  # None where the certificates do not say


class _Sought:
    """A relative's name, as the stored words that are like it."""

    def __init__(self, index: SearchIndex, name: Name) -> None:
        self.name = name
        self._forenames = index.forenames.near(name.forename) if name.forename else {}
        self._surnames = index.surnames_near(name.surnames)

    def likenesses(self, card: Card) -> list[Likeness]:
        """One for each part of the name that was given."""
        _, forenames, middle_name, _, _, _ = card
        found: list[Likeness] = []
        if self.name.forename:
            middle = self._forenames.get(middle_name, 0) * MIDDLE_NAME_CREDIT // 100
            found.append(max(_best(self._forenames, forenames), middle) if forenames else None)
        if self.name.surnames:
            found.append(_surname_likeness(self._surnames, card))
        return found


def rank_with_family(index: SearchIndex, people: People, terms: Terms, limit: int) -> Ranking:
    pool, is_incomplete = _candidates(index, people, terms)
    scorer = scorer_of(index, terms)
    leaders = Leaders(scorer, len(pool) + 1)
    # Sorted, or the order of a set would choose among a person's equally good certificates.
    leaders.consider(
        [each for one in pool for each in sorted(postings(one.id, read_card(one.card)))]
    )
    sought = [_Sought(index, name) for name in terms.relatives]
    surnames = [index.surnames.near(surname) for surname in terms.borne_together]
    found: list[Ranked] = []
    for own in leaders.ranked():
        person = people.persons.require(own.person)
        fields = {
            each.name.relation: (RELATIVE_WEIGHT, _relative_likenesses(people, person, each))
            for each in sought
        }
        if surnames:
            card = read_card(person.card)
            least: Likeness = min([_surname_likeness(each, card) or 0 for each in surnames])
            fields["other_surname"] = BOTH_SURNAMES_WEIGHT, [least or None]
        found.append(_rescored(own, scorer.total_weight, fields))
    found.sort(key=lambda ranked: (-ranked.score, ranked.person))
    return Ranking(found[:limit], is_incomplete)


def _candidates(index: SearchIndex, people: People, terms: Terms) -> tuple[list[Person], bool]:
    pool: dict[int, Person] = {}
    crowded: list[bool] = []
    if terms.surnames:
        namesakes = rank_as_given(index, terms, POOL)
        crowded.append(_is_crowded(namesakes, POOL))
        _add(pool, [people.persons.require(ranked.person) for ranked in namesakes])
    if terms.borne_together:
        bearers, is_crowded = _bearers_of_all(index, terms)
        crowded.append(is_crowded)
        _add(pool, [people.persons.require(person_id) for person_id in bearers])
    for name in terms.relatives:
        relatives = rank_as_given(index, _terms_for(name, terms), POOL)
        holders = [people.persons.require(ranked.person) for ranked in relatives]
        step = people.partners if name.relation == "spouse" else people.children
        is_cut_short = _add(pool, (each for holder in holders for each in step(holder)))
        crowded.append(is_cut_short or _is_crowded(relatives, POOL))
    return list(pool.values()), all(crowded)


def _bearers_of_all(index: SearchIndex, terms: Terms) -> tuple[list[int], bool]:
    lists = [
        rank_as_given(index, terms._replace(surnames=(surname,)), CROSSED)
        for surname in terms.borne_together
    ]
    common = {ranked.person for ranked in lists[0]}
    for others in lists[1:]:
        common &= {ranked.person for ranked in others}
    bearers = [ranked.person for ranked in lists[0] if ranked.person in common]
    return bearers[:POOL], any(_is_crowded(each, CROSSED) for each in lists)


def _terms_for(name: Name, terms: Terms) -> Terms:
    """With no surname of their own, a relative is looked for under the family's."""
    others = tuple([surname for other in terms.relatives for surname in other.surnames])
    surnames = name.surnames or terms.surnames or others
    return Terms(name.forename, "", surnames, None, _SEXES[name.relation], None, terms.place)


def _is_crowded(ranking: list[Ranked], limit: int) -> bool:
    """Whether the list was cut off among people of just the name asked for."""
    if len(ranking) < limit:
        return False
    matches = ranking[-1].matches
    return all(matches.get(field, "exact") == "exact" for field in ("forename", "surname"))


def _add(pool: dict[int, Person], persons: Iterable[Person]) -> bool:
    """Gives whether some were left out."""
    for count, person in enumerate(persons):
        if count == MAX_CANDIDATES:
            return True
        pool[person.id] = person
    return False


def _relative_likenesses(people: People, person: Person, sought: _Sought) -> list[Likeness]:
    """Of several spouses, the one who fits best."""
    relation = sought.name.relation
    if relation == "spouse":
        cards = [_as_born(partner) for partner in people.partners(person)]
    else:
        parent = people.father(person) if relation == "father" else people.mother(person)
        cards = [_as_born(parent)] if parent else []
    return max([sought.likenesses(card) for card in cards or [BLANK]], key=_total)


def _as_born(person: Person) -> Card:
    """A mother or wife is known by her maiden name, so a married one counts as her husband's."""
    sex, forenames, middle_name, surnames, husbands, events = read_card(person.card)
    born = tuple(values(person.profile.surnames))
    return sex, forenames, middle_name, born, surnames + husbands, events


def _rescored(own: Ranked, weight: int, fields: dict[str, tuple[int, list[Likeness]]]) -> Ranked:
    total = round(own.score * 10) * weight
    matches = dict(own.matches)
    for field, (each_weight, likenesses) in fields.items():
        total += 10 * each_weight * _total(likenesses)
        weight += each_weight * len(likenesses)
        matches[field] = _match(likenesses)
    return Ranked(own.person, own.mention, total // weight / 10, matches)


def _match(likenesses: list[Likeness]) -> Match:
    known = [likeness for likeness in likenesses if likeness is not None]
    if not known:
        return "unknown"
    return match_of(min(known) if len(known) == len(likenesses) else min(*known, EXACT - 1), 1)


def _total(likenesses: list[Likeness]) -> int:
    return sum([UNKNOWN if likeness is None else likeness for likeness in likenesses])


def _surname_likeness(alike: dict[int, int], card: Card) -> Likeness:
    _, _, _, surnames, husbands, _ = card
    if not surnames and not husbands:
        return None
    return max(_best(alike, surnames), _best(alike, husbands) * HUSBAND_CREDIT // 100)


def _best(alike: dict[int, int], codes: Codes) -> int:
    return max([alike.get(code, 0) for code in codes], default=0)
