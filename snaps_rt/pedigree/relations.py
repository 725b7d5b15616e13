"""Relationships in plain words."""

from typing import Final

from snaps_rt.pedigree.views import Sex

_WORDS: Final[dict[str, dict[Sex, str]]] = {
    "parent": {"M": "father", "F": "mother"},
    "child": {"M": "son", "F": "daughter"},
    "sibling": {"M": "brother", "F": "sister"},
    "half-sibling": {"M": "half-brother", "F": "half-sister"},
    "spouse": {"M": "husband", "F": "wife"},
}


def relation(tie: str, sex: Sex, steps: int = 1) -> str:
    """A "parent" three steps away is a great-grandfather, -mother or -parent."""
    word = _WORDS.get(tie, {}).get(sex, tie)
    return word if steps <= 1 else "great-" * (steps - 2) + "grand" + word
