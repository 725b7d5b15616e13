"""People in their certificates' own words. The linker's codes only choose among those words."""

from collections.abc import Callable, Iterable
from datetime import date
from operator import attrgetter
from typing import Final

from snaps_rt.certificates.names import read_forenames, read_surnames, surnames_of
from snaps_rt.certificates.register import Register
from snaps_rt.certificates.schema import Certificate, Party, Text
from snaps_rt.certificates.words import fold
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import FEMALE, KINDS, NEWLYWED, PARENT, ROLE_NAMES, Mention
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.linking.tally import commonest, values
from snaps_rt.pedigree.kin import chronology
from snaps_rt.pedigree.views import Event, Summary

_PARTNER_ROLES: Final = {
    "groom": "bride",
    "bride": "groom",
    "deceased": "spouse",
    **dict.fromkeys(("spouse", "spouse_2", "spouse_3"), "deceased"),
    **{f"{role}_former_spouse": role for role in ("groom", "bride")},
    **{f"{prefix}father": f"{prefix}mother" for prefix in ("", "groom_", "bride_")},
    **{f"{prefix}mother": f"{prefix}father" for prefix in ("", "groom_", "bride_")},
}
_FORENAME: Final = attrgetter("forename", "spelt_forename")
_SURNAME: Final = attrgetter("surname", "spelt_surname")
_MARRIED_NAME: Final = attrgetter("married_name", "spelt_married_name")


class Describer:
    """Make one for each question: it keeps every certificate that it reads."""

    def __init__(self, register: Register, names: Lexicon) -> None:
        self._register = register
        self._names = names
        self._certificates: dict[int, Certificate] = {}

    def certificate(self, mention: Mention) -> Certificate:
        number = mention.certificate
        if number not in self._certificates:
            self._certificates[number] = self._register.certificate(number)
        return self._certificates[number]

    def mention_number(self, source: Certificate, role: str) -> int:
        number: int = self._register.entries.require(source.key).mentions[role]
        return number

    def party(self, mention: Mention) -> Party:
        party: Party = getattr(self.certificate(mention).people, ROLE_NAMES[mention.role])
        return party

    def summary(self, person: Person) -> Summary:
        profile = person.profile
        # A person's own certificates are read anyway, and give the name most fully.
        mentions = [*profile.births, *profile.deaths, *person.mentions]
        forename, surname = commonest(profile.forenames), commonest(profile.surnames)
        married = [
            self._spelling(mentions, code, _MARRIED_NAME, read_surnames)
            for code in values(profile.married_names)
            if code != surname
        ]
        return Summary(
            person=person.id,
            forename=self._spelling(mentions, forename, _FORENAME, read_forenames),
            surname=self._spelling(mentions, surname, _SURNAME, read_surnames),
            married_surnames=[name for name in married if name],
            sex="M" if profile.maleness > 0 else "F" if profile.maleness < 0 else None,
            birth=self.best_event(profile.births),
            death=self.best_event(profile.deaths),
        )

    def best_event(self, mentions: Iterable[Mention]) -> Event | None:
        """Of several records of one event, a plain and dated one: a birth before its baptism."""
        best = min(mentions, key=lambda mention: (mention.rite, chronology(mention)), default=None)
        return None if best is None else self.event(best)

    def event(self, principal: Mention) -> Event:
        source = self.certificate(principal)
        return Event(
            kind=KINDS[principal.kind],
            event=source.event or None,
            date=written(source.date),
            year=_year(principal),
            place=written(source.place),
            age=written(self.party(principal).age),
            cause_of_death=written(source.cause_of_death),
            certificate_id=source.key,
        )

    def parent_name(self, own: list[Mention], parent: str) -> str | None:
        """The "father" or "mother", as the first of these certificates to name them has it."""
        for mention in own:
            if getattr(mention, parent):
                prefix = f"{ROLE_NAMES[mention.role]}_" if mention.part == NEWLYWED else ""
                return self._name_beside(mention, prefix + parent)
        return None

    def partner_names(self, people: People, person: Person) -> tuple[str | None, str | None]:
        """A spouse, as a marriage or death certificate has it if any does; or else a partner."""
        mentions = sorted(person.profile.partnerships, key=attrgetter("part"))
        for mention in mentions:
            if self.shows_marriage(people, mention):
                return self._partner_name(mention), None
        return None, self._partner_name(mentions[0]) if mentions else None

    def shows_marriage(self, people: People, mention: Mention) -> bool:
        """Being a child's parents does not, unless their wedding is given or she has his name."""
        if mention.part != PARENT or mention.wedding:
            return True
        other = people.mention(mention.partners[0])
        mother, father = (mention, other) if mention.side == FEMALE else (other, mention)
        has_his_name = mother.married_name > 0 and mother.married_name == father.surname
        return has_his_name and self.party(father).relation != "reputed"

    def _partner_name(self, mention: Mention) -> str | None:
        return self._name_beside(mention, _PARTNER_ROLES[ROLE_NAMES[mention.role]])

    def _name_beside(self, mention: Mention, role: str) -> str | None:
        party = getattr(self.certificate(mention).people, role)
        return written_name(party) if party else None

    def _spelling(
        self,
        mentions: list[Mention],
        code: int,
        codes_of: Callable[[Mention], tuple[int, int]],
        read: Callable[[str], tuple[str, ...]],
    ) -> str | None:
        """How a certificate writes this name: one that needed no mending, if there is any."""
        if not code:
            return None
        mended = None
        for mention in mentions:
            meant, spelt = codes_of(mention)
            if meant == code and spelt == code:
                return self._field_with(mention, code, read)
            if meant == code and mended is None:
                mended = mention
        if mended is None:
            return self._names.word(code).text.title()
        return self._field_with(mended, codes_of(mended)[1] or code, read)

    def _field_with(
        self, mention: Mention, code: int, read: Callable[[str], tuple[str, ...]]
    ) -> str:
        """The name may be in another field than its own, or be lent by a father or a husband."""
        word, party = self._names.word(code).text, self.party(mention)
        texts = list(reversed(surnames_of(party)))
        texts.insert(0 if read is read_forenames else 2, party.forename)
        for text in texts:
            if text and word in read(str(text))[:1]:
                return str(text).strip()
        return word.title()


def own_mentions(person: Person) -> list[Mention]:
    """Where the person is the child, bride, groom or deceased, in order of date."""
    return sorted([one for one in person.mentions if one.part <= NEWLYWED], key=chronology)


def written(text: Text) -> str | None:
    """None for a blank, or a placeholder such as "not known"."""
    plain = "" if text is None else str(text)
    # Dates seldom repeat, so folding them would be slow; no placeholder ends in a digit.
    return plain if plain[-1:].isdigit() or fold(plain) else None


def written_name(party: Party) -> str | None:
    surname, maiden = written(party.surname), written(party.maiden_surname)
    joiner = "née" if surname and maiden else None
    return " ".join(filter(None, (written(party.forename), surname, joiner, maiden))) or None


def _year(mention: Mention) -> int | None:
    if not mention.first:
        return None
    year = date.fromordinal(mention.first).year
    return year if year == date.fromordinal(mention.last).year else None
