"""What becomes of each field of the schema. A field with no rule here is dropped."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Final, NamedTuple

import msgspec

from snaps_rt.anonymise.ages import plain_age
from snaps_rt.anonymise.dates import Calendar
from snaps_rt.anonymise.names import Names
from snaps_rt.anonymise.places import Places
from snaps_rt.anonymise.public import PublicNames
from snaps_rt.anonymise.rare import Commonplaces
from snaps_rt.anonymise.secret import Secret
from snaps_rt.anonymise.source_words import SourceWords
from snaps_rt.anonymise.strata import Stratum, stratum_of
from snaps_rt.anonymise.survey import Survey
from snaps_rt.certificates.names import surnames_of
from snaps_rt.certificates.particulars import read_sex, read_status
from snaps_rt.certificates.schema import Certificate, Party, Wedding

Document = dict[str, Any]
_SEX_LETTERS: Final = {"male": "M", "female": "F", None: None}


class Whose(NamedTuple):
    certificate: Certificate
    role: str = "deceased"  # whose a certificate's cause of death is

    @property
    def stratum(self) -> Stratum:
        return stratum_of(getattr(self.certificate.people, self.role), self.role, self.certificate)


Rule = Callable[[Any, Whose], object]


class Rewriter:
    def __init__(
        self, survey: Survey, words: SourceWords, public: PublicNames, secret: Secret
    ) -> None:
        names = Names(survey.names, public, words.all, secret)
        places = Places(survey.places, survey.addresses, public, words.all, secret)
        causes = Commonplaces(survey.causes, words.names_something)
        occupations = Commonplaces(survey.occupations, words.names_something)
        date, surname = _on_text(Calendar(secret).moved), _on_text(names.surname)
        place, address = _on_text(places.place), _on_text(places.address)
        self.dropped: Counter[str] = Counter()  # values, by field
        self.rules: dict[type, dict[str, Rule]] = {
            Certificate: {
                "id": lambda key, _: new_id(str(key), secret),
                **dict.fromkeys(("kind", "event"), _keep),
                **dict.fromkeys(("date", "registered"), date),
                "place": place,
                "address": address,
                "parents_marriage": self._rewritten,
                "cause_of_death": lambda text, whose: causes.nearest(str(text), whose.stratum),
                "people": self._people,
                **dict.fromkeys(("revision", "retracted", "erase"), _drop),
                **dict.fromkeys(("source_url", "notes", "others", "extra"), _drop),
            },
            Wedding: {"date": date, "place": place},
            Party: {
                "forename": _on_text(names.forename),
                **dict.fromkeys(("surname", "maiden_surname"), surname),
                "other_surnames": lambda texts, whose: [
                    name for text in texts if text and (name := surname(text, whose))
                ],
                "sex": _on_text(lambda text: _SEX_LETTERS[read_sex(text)]),
                "age": lambda text, _: plain_age(str(text)),
                "birth_date": date,
                "birth_place": place,
                "occupation": lambda text, whose: occupations.nearest(str(text), whose.stratum),
                "address": address,
                "marital_status": _on_text(read_status),
                **dict.fromkeys(("deceased", "relation"), _keep),
            },
        }

    def rewrite(self, certificate: Certificate) -> Document:
        if certificate.cause_of_death == 0:  # the schema lets this stand for none on any kind
            certificate = msgspec.structs.replace(certificate, cause_of_death=None)
        return self._rewritten(certificate, Whose(certificate))

    def _rewritten(self, record: msgspec.Struct, whose: Whose) -> Document:
        document, rules = {}, self.rules[type(record)]
        for field, value in msgspec.structs.asdict(record).items():
            if value is None or value == "":
                continue
            if (new := rules.get(field, _drop)(value, whose)) or new is False:
                document[field] = new
            else:
                self.dropped[field] += 1
        return document

    def _people(self, _: object, whose: Whose) -> Document:
        return {
            role: self._rewritten(_as_read(party), Whose(whose.certificate, role))
            for role, party in whose.certificate.parties().items()
        }


def new_id(source_id: str, secret: Secret) -> str:
    return secret.token("certificate", source_id)


def _as_read(party: Party) -> Party:
    """The two things that the linker sees in a name and that its pseudonym would not show."""
    if not isinstance(party.surname, str) or " " not in party.surname:
        return party
    if party.forename == party.surname:  # a remark, and no name
        return msgspec.structs.replace(party, forename=None, surname=None)
    surname, maiden_surname = surnames_of(party)
    return msgspec.structs.replace(party, surname=surname, maiden_surname=maiden_surname)


def _on_text(replace: Callable[[str], object]) -> Rule:
    return lambda value, _: replace(str(value)) if value else None


def _keep(value: object, _: Whose) -> object:
    """Only for fields whose values the schema lists."""
    return value


def _drop(value: object, _: Whose) -> None:
    return None
