"""The cleaning that a careful user does before a batch linker, with the whole file in view."""

import re
from collections import Counter
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

PLACEHOLDERS = ("missing", "notgiven", "unknown", "illegible")
MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(MONTHS.split(), 1)
    for spelling in (name, name[:3])
}
VARIANTS = """
    william wm willie, james jas, alexander alexr alex sandy, robert robt, thomas thos, george geo,
    john jno, charles chas, andrew andw, archibald archd archie, donald dond, samuel saml,
    margaret margt maggie peggy, elizabeth elizth eliza betsy lizzie, janet jessie jenny,
    jane jean jeanie, isabella isabel isobel bella, ann anne annie, helen ellen nelly nellie,
    catherine cath kate catharine katherine, christina christian christy kirsty, euphemia effie,
    agnes nancy, mary minnie"""
STANDARD = {name: row.split()[0] for row in VARIANTS.split(",") for name in row.split()}
# Each principal, and the prefix of his or her parents' roles.
PRINCIPALS = {"child": "", "deceased": "", "groom": "groom_", "bride": "bride_"}
NAME_FIELDS = ("forename", "surname", "maiden_surname")
# A spelling is a slip if one an edit away is so many times commoner.
MUCH_COMMONER = 8


@cache
def letters(text):
    """Lower-case letters and digits, or None for a blank or a placeholder, even a misspelt one."""
    word = re.sub(r"[\W_]", "", str(text or "").lower())
    if not word or any(OSA.distance(word, blank) < 2 for blank in PLACEHOLDERS):
        return None
    return word


@cache
def name_of(text):
    word = letters(text and text.replace("M'", "Mc"))
    return word and re.sub("^mc", "mac", word)


@cache
def date_parts(text):
    """Year, month and day, each None where unreadable."""
    text = str(text or "").lower()
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", text):
        return tuple(map(int, iso.groups()))
    year = month = day = None
    for word in text.split():
        if re.fullmatch(r"1[5-9]\d\d", word):
            year = int(word)
        elif re.fullmatch(r"\d\d?", word):
            day = int(word)
        elif near := process.extractOne(
            word, list(MONTH_NUMBERS), scorer=OSA.distance, score_cutoff=len(word) // 3
        ):
            month = MONTH_NUMBERS[near[0]]
    return year, month, day


@cache
def rough_year(text):
    """The year, or the middle of its decade if the last digit is garbled."""
    decade = re.search(r"\b(1[5-9]\d)\D?$", str(text or ""))
    return date_parts(text)[0] or (decade and int(decade[1]) * 10 + 5)


def age_in_years(text):
    text = str(text or "")
    if re.search("month|week|day|hour", text):
        return 0
    return int(text) if text.isdecimal() and int(text) < 111 else None


class Speller:
    """Maps each rare spelling to a much commoner one that is close to it."""

    def __init__(self, words):
        self.counts = Counter(filter(None, words))
        self._common = [word for word, count in self.counts.most_common() if count >= MUCH_COMMONER]
        self.mend = cache(self._mend)

    def _mend(self, word):
        if not word or len(word) == 1:
            return word
        # More than one edit is allowed only in a word that is long or hardly ever seen.
        edits = min(3, (len(word) + 1) // 3) if self.counts[word] < 4 or len(word) > 7 else 1
        near = process.extract(word, self._common, scorer=OSA.distance, score_cutoff=edits, limit=9)
        for other, _, _ in near:
            if self.counts[other] >= MUCH_COMMONER * max(1, self.counts[word]):
                return self.mend(other)
        return word


def repair(certificates):
    """Mend names, places and trades in place."""
    parties = [party for each in certificates for party in each["people"].values()]
    for party in parties:
        forenames = (party.get("forename") or "").split()
        if forenames[:1] == ["Mrs."]:
            # She is known only by her husband's surname.
            forenames, party["surname"], party["maiden_surname"] = forenames[1:], None, None
        party["forename"] = forenames[0] if forenames else None
        party.update({field: name_of(party.get(field)) for field in NAME_FIELDS})
    _turn_swapped_names(parties)
    _respell(parties, "forename")
    surnames = _respell(parties, "surname", "maiden_surname")
    for each in certificates:
        _agree_on_surnames(each["people"], surnames.counts)
    for party in parties:
        party["forename"] = STANDARD.get(party["forename"], party["forename"])
    weddings = [each["parents_marriage"] for each in certificates if "parents_marriage" in each]
    for records, field in (
        (parties, "occupation"),
        (certificates + weddings, "place"),
        (certificates, "address"),
    ):
        for record in records:
            record[field] = letters(record.get(field))
        if field != "address":
            _respell(records, field)


def _respell(records, *fields):
    speller = Speller(record[field] for record in records for field in fields)
    for record in records:
        for field in fields:
            record[field] = speller.mend(record[field])
    return speller


def _agree_on_surnames(people, counts):
    """Where a father's surname and his child's are alike, both take the commoner spelling."""
    for role, prefix in PRINCIPALS.items():
        child, father = people.get(role), people.get(prefix + "father")
        names = [party["surname"] for party in (child, father) if party and party["surname"]]
        if len(names) == 2 and _alike(*sorted(names, key=len)):
            child["surname"] = father["surname"] = max(
                names, key=lambda name: (len(name) > 1, counts[name])
            )


def _alike(shorter, longer):
    return longer.startswith(shorter) or OSA.normalized_similarity(shorter, longer) >= 0.6


def _turn_swapped_names(parties):
    forenames = Speller(party["forename"] for party in parties)
    surnames = Speller(party[field] for party in parties for field in NAME_FIELDS[1:])

    @cache
    def odds_of_forename(word):
        if not word or len(word) == 1:
            return 1
        as_forename = forenames.counts[forenames.mend(word)]
        return (as_forename + 1) / (surnames.counts[surnames.mend(word)] + 1)

    for party in parties:
        field = "surname" if party["surname"] or not party["maiden_surname"] else "maiden_surname"
        if odds_of_forename(party[field]) > 2 * odds_of_forename(party["forename"]):
            party["forename"], party[field] = party[field], party["forename"]
