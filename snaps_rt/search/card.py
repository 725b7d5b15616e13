"""A card: all that search knows of a person. It changes only with a new name or event.

It is stored as msgpack: (sex, forenames, middle name, surnames, husbands' surnames, events), and
an event is (mention, kind, first day, last day, place, forename, surname, married name), with the
last three as that certificate spells them. Names and places are lexicon codes, 0 if unknown.
"""

from typing import Final

from snaps_rt.linking.mention import BABY, FEMALE, MALE, NEWLYWED, PARENT, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.tally import Tally, commonest, count_of, values
from snaps_rt.store.table import pack, unpacker

# A person's postings are a product of these, so each is bounded.
MAX_NAMES: Final = 4
MAX_EVENTS: Final = 8
NAMED: Final = 3  # the kind of event for someone who is only named on other people's certificates

Codes = tuple[int, ...]
CardEvent = tuple[int, int, int, int, int, int, int, int]
Card = tuple[int, Codes, int, Codes, Codes, list[CardEvent]]

BLANK: Final[Card] = (0, (), 0, (), (), [])
_unpack: Final = unpacker(Card)


def write_card(person: Person, people: People) -> bytes:
    """Empty for someone with no surname, whom no search could find."""
    profile = person.profile
    own = profile.births + profile.deaths
    marriages: list[Mention] = []
    for mention in profile.partnerships:
        if mention.part == NEWLYWED:
            own += (mention,)
        if mention.side == FEMALE and (mention.part != PARENT or not marriages):
            marriages.append(mention)
    surnames = _leading(profile.surnames)
    if profile.married_names:
        surnames += _leading(profile.married_names)
    husbands = _husbands(marriages, people) if marriages else ()
    if not surnames and not husbands:
        return b""
    events = [_event(mention) for mention in own[:MAX_EVENTS] or person.mentions[:1]]
    sex = MALE if profile.maleness > 0 else FEMALE if profile.maleness < 0 else 0
    middle_name = commonest(profile.middle_names)
    return pack((sex, _leading(profile.forenames), middle_name, surnames, husbands, events))


def read_card(stored: bytes) -> Card:
    card: Card = _unpack(stored) if stored else BLANK
    return card


def _leading(tally: Tally | None) -> Codes:
    codes = values(tally)
    if len(codes) > MAX_NAMES:
        codes.sort(key=lambda code: -count_of(tally, code))
    return tuple(codes[:MAX_NAMES])


def _husbands(marriages: list[Mention], people: People) -> Codes:
    """A wife is looked for under her husband's surname, though no certificate may give her it."""
    surnames: Codes = ()
    for wife in marriages[:MAX_NAMES]:
        if not wife.married_name:
            surname = people.mention(wife.partners[0]).surname
            if surname and surname not in surnames:
                surnames += (surname,)
    return surnames


def _event(mention: Mention) -> CardEvent:
    kind = mention.kind if mention.part <= NEWLYWED else NAMED
    first, last = mention.first, mention.last
    if mention.part == BABY and mention.born_first and mention.born_last != last:
        first, last = mention.born_first, mention.born_last  # a baptism that says when
    return (
        mention.number,
        kind,
        first,
        last,
        mention.place,
        mention.spelt_forename,
        mention.spelt_surname,
        mention.spelt_married_name,
    )
