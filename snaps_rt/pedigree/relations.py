"""Relationships in plain words."""

from typing import Final, Literal

from snaps_rt.pedigree.views import Sex

Tie = Literal[
    "self",
    "parent",
    "child",
    "spouse",
    "partner",
    "adoptive parent",
    "adopted child",
    "step-parent",
    "stepchild",
]
# Of the two siblings where lines of descent part; "unsure" if only one has both parents known.
Blood = Literal["full", "half", "unsure"]

_WORDS: Final[dict[str, dict[Sex, str]]] = {
    "parent": {"M": "father", "F": "mother"},
    "child": {"M": "son", "F": "daughter"},
    "sibling": {"M": "brother", "F": "sister"},
    "uncle/aunt": {"M": "uncle", "F": "aunt"},
    "nephew/niece": {"M": "nephew", "F": "niece"},
    "spouse": {"M": "husband", "F": "wife"},
    "adoptive parent": {"M": "adoptive father", "F": "adoptive mother"},
    "adopted child": {"M": "adopted son", "F": "adopted daughter"},
    "step-parent": {"M": "stepfather", "F": "stepmother"},
    "stepchild": {"M": "stepson", "F": "stepdaughter"},
}
_ORDINALS: Final = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_REMOVES: Final = {0: "", 1: " once removed", 2: " twice removed"}


def word_for(tie: str, sex: Sex) -> str:
    return _WORDS.get(tie, {}).get(sex, tie)


def blood_relation(ups: int, downs: int, blood: Blood, sex: Sex) -> str:
    """Of someone so many generations up to a common ancestor, and then so many down."""
    if not (ups and downs):
        word, steps = word_for("parent" if ups else "child", sex), ups + downs
        return word if steps == 1 else "great-" * (steps - 2) + "grand" + word
    words = _collateral(ups, downs, sex)
    half = f"half {words}" if "cousin" in words else f"half-{words}"
    return {"full": words, "half": half, "unsure": f"{words} or {half}"}[blood]


def _collateral(ups: int, downs: int, sex: Sex) -> str:
    nearer, removes = min(ups, downs), abs(ups - downs)
    if nearer > 1:
        ordinal = _ORDINALS[nearer - 2] if nearer - 2 < len(_ORDINALS) else f"{nearer - 1}th"
        return f"{ordinal} cousin{_REMOVES.get(removes, f' {removes} times removed')}"
    if not removes:
        return word_for("sibling", sex)
    return "great-" * (removes - 1) + word_for("uncle/aunt" if ups > 1 else "nephew/niece", sex)
