"""The mistakes made in typing up old handwriting."""

from random import Random

from snaps_rt.certificates.schema import Certificate, Party

# What is easily taken for what, in either direction.
LOOKALIKES = "a/o a/u e/i e/c n/u n/r m/n m/in l/t h/k r/v ss/fs g/y b/h L/S T/F J/I M/W H/K R/B"
LETTERS = [tuple(pair.split("/")) for pair in LOOKALIKES.split()]
LETTERS += [pair[::-1] for pair in LETTERS]
DIGITS = dict(zip("0123456789", "6778130134", strict=True))
MONTHS = {"January": "June", "June": "July", "July": "June", "March": "May", "May": "March"}

CERTIFICATE_FIELDS = ("date", "place", "address", "cause_of_death")
PARTY_FIELDS = ("forename", "surname", "maiden_surname", "age", "occupation", "address")


class Transcriber:
    """`noise` is the chance that any one value is copied wrongly or left out."""

    def __init__(self, random: Random, noise: float) -> None:
        self._random = random
        self._noise = noise

    def transcribe(self, certificate: Certificate) -> None:
        """Spoil the certificate in place. Its id and its roles stay, so its truth holds."""
        self._copy(certificate, CERTIFICATE_FIELDS)
        if certificate.parents_marriage:
            self._copy(certificate.parents_marriage, ("date", "place"))
        for party in certificate.parties().values():
            self._copy_party(party)

    def _copy_party(self, party: Party) -> None:
        self._copy(party, PARTY_FIELDS)
        if self._random.random() < self._noise / 10:
            party.forename, party.surname = party.surname, party.forename
        if party.sex and self._random.random() < self._noise / 10:
            party.sex = "F" if party.sex == "M" else "M"
        # With no value at all the role would vanish from the certificate.
        if not (party.forename or party.surname):
            party.forename = "Unknown"

    def _copy(self, source: object, fields: tuple[str, ...]) -> None:
        for field in fields:
            if self._random.random() < self._noise and (text := getattr(source, field)):
                setattr(source, field, self._mistake(text, numeric=field in ("date", "age")))

    def _mistake(self, text: str, *, numeric: bool) -> str | None:
        roll = self._random.random()
        if roll < 0.12:
            return self._random.choice((None, None, None, "?", "illegible"))
        if roll < 0.22:
            at = self._random.randrange(len(text))
            return f"{text[:at]}_{text[at + 1 :]}"
        if numeric:
            return self._misread_number(text)
        return self._misread_word(text) if roll < 0.65 else self._mistyped(text)

    def _misread_number(self, text: str) -> str:
        month = next((month for month in MONTHS if month in text), None)
        if month and self._random.random() < 0.3:
            return text.replace(month, MONTHS[month])
        places = [at for at, sign in enumerate(text) if sign.isdigit()]
        # Nobody mistakes the century.
        at = self._random.choice(places[:-4] + places[-2:])
        return text[:at] + DIGITS[text[at]] + text[at + 1 :]

    def _misread_word(self, text: str) -> str:
        if not (pairs := [pair for pair in LETTERS if pair[0] in text]):
            return self._mistyped(text)
        written, read = self._random.choice(pairs)
        return text.replace(written, read, 1)

    def _mistyped(self, text: str) -> str:
        at = self._random.randrange(1, len(text))
        before, letter, after = text[:at], text[at], text[at + 1 :]
        dropped, doubled = before + after, before + letter + letter + after
        transposed = before + after[:1] + letter + after[1:]
        return self._random.choice((dropped, doubled, transposed))
