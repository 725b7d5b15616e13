"""The closing check. It reads back what was written, and knows nothing of the mapping."""

import re
from collections.abc import Iterable
from typing import Final

from snaps_rt.anonymise.source_words import DESCRIPTIONS, SourceWords, values_in, words_in
from snaps_rt.certificates.ages import WORDS
from snaps_rt.errors import SnapsError

_DATE: Final = r"(abt |bef |aft )?\d{4}(-\d{4}|(-\d\d){,2})"
# Fields that hold no names, and all that each may hold. Any other must share no source word.
_FORMS: Final = {
    field: re.compile(form)
    for field, form in {
        **dict.fromkeys(("date", "registered", "birth_date"), _DATE),
        "kind": "birth|death|marriage",
        "event": "baptism|stillbirth|burial|banns",
        "sex": "M|F",
        "age": rf"(over )?\d+(-\d+)?( months| weeks| days)?|{'|'.join(WORDS)}",
        "marital_status": "single|married|widowed|divorced",
        "deceased": "True|False",
        "relation": "adoptive|step|reputed",
    }.items()
}
_TOKEN: Final = re.compile("[0-9a-f]+")


class LeakError(SnapsError):
    """Something of the source survived. The message names the field, and never the value."""


def check(written: Iterable[bytes], source: SourceWords) -> int:
    """How many distinct values were checked."""
    values = values_in(written)
    leaks = [
        f"{count:,} in `{field}`"
        for field, texts in values.items()
        if (count := sum(_leaks(field, text, source) for text in texts))
    ]
    if leaks:
        raise LeakError(
            f"the closing check found values from the source ({', '.join(leaks)}), "
            "so nothing was written"
        )
    return sum(map(len, values.values()))


def _leaks(field: str, text: str, source: SourceWords) -> bool:
    if field == "id":
        return text in source.ids or not _TOKEN.fullmatch(text)
    if field in _FORMS:
        return not _FORMS[field].fullmatch(text)
    if field in DESCRIPTIONS:
        return source.names_something(text)
    return not source.all.isdisjoint(words_in(text))
