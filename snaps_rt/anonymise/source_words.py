"""Every word of the source, found in its raw JSON with no help from the schema or the rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, Final

import msgspec

from snaps_rt.certificates.numerals import plain

DESCRIPTIONS: Final = frozenset({"cause_of_death", "occupation"})
# A word that is ten times commoner in descriptions, such as "farmer", is not taken for a name.
ORDINARY_FROM: Final = 10

_NAMING_FIELD: Final = re.compile("name|place|address")
_WORD: Final = re.compile("[a-z]{2,}")
_APOSTROPHE: Final = re.compile("['`]")
_CONNECTIVES: Final = frozenset("of the and in on at to by from with not known".split())

Values = defaultdict[str, dict[str, int]]  # by the field that holds them, however deep


def values_in(texts: Iterable[bytes]) -> Values:
    values: Values = defaultdict(dict)
    for text in texts:
        _gather(msgspec.json.decode(text), values)
    return values


def words_in(text: str) -> set[str]:
    """In Latin letters. "O'Neil" gives both "neil" and "oneil"."""
    latin = plain(text)
    if latin.isalpha():
        return {latin} if len(latin) > 1 else set()
    return {*_WORD.findall(latin), *_WORD.findall(_APOSTROPHE.sub("", latin))}


class SourceWords:
    def __init__(self, texts: Iterable[bytes]) -> None:
        values = values_in(texts)
        self.ids = set(values["id"])
        self.all: set[str] = set()
        naming: Counter[str] = Counter()
        describing: Counter[str] = Counter()
        for field, counts in values.items():
            uses = naming if _NAMING_FIELD.search(field) else None
            uses = describing if field in DESCRIPTIONS else uses
            for text, count in counts.items():
                self.all.update(words := words_in(text))
                if uses is not None:
                    uses.update(dict.fromkeys(words, count))
        self._proper = {
            word for word, count in naming.items() if ORDINARY_FROM * count >= describing[word]
        } - _CONNECTIVES

    def names_something(self, description: str) -> bool:
        """Whether it has a word that the source uses for a person or a place."""
        return not self._proper.isdisjoint(words_in(description))


def _gather(fields: dict[str, Any], values: Values) -> None:
    for field, value in fields.items():
        if isinstance(value, str):
            counts = values[field]
            counts[value] = counts.get(value, 0) + 1
        elif isinstance(value, dict):
            _gather(value, values)
        elif isinstance(value, list):
            for item in value:
                _gather({field: item}, values)
        elif value is not None:
            _gather({field: str(value)}, values)
