"""Ages written afresh, so that they mean what they did and keep nothing of their text."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from snaps_rt.certificates.ages import UNITS, WORDS, Age, read_age

_UNITS: Final = ("", "months", "weeks", "days")


@lru_cache(maxsize=4096)
def plain_age(text: str) -> str | None:
    age = read_age(text)
    if age is None:
        return None
    meant = age._replace(clear=True)
    return next((wording for wording in _wordings(age) if read_age(wording) == meant), None)


def _wordings(age: Age) -> Iterator[str]:
    """From the most natural to the most exact."""
    spans = []
    for unit in _UNITS:
        least, most = round(age.least / UNITS[unit]), round((age.most + 1) / UNITS[unit]) - 1
        yield f"{least} {unit}".strip()
        spans.append(f"{least}-{most} {unit}".strip())
    yield from WORDS
    yield from spans
    yield f"over {age.least} days"
