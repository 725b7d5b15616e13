"""Counts pairs of mentions held to be one person, without ever listing them."""

import numpy as np
from numpy.typing import NDArray

from snaps_rt.evaluate.measures import Score
from snaps_rt.evaluate.truth import Numbers

# The notation of the SNAPS paper: the kind of certificate, and then the part played on it.
ROLE_PAIRS = {
    "Bp-Bp": "parent on two births",
    "Bp-Dp": "parent on a birth and on a death",
    "Bb-Dd": "baby and deceased",
    "Bb-Mc": "baby and bride or groom",
    "Mc-Bp": "bride or groom and parent on a birth",
    "Bb-Bp": "baby and parent on a birth",
    "Bp-Dd": "parent on a birth and deceased",
    "Bp-Mp": "parent on a birth and on a marriage",
}


def role_class(kind: str, role: str) -> str:
    """`kind` matters only for a father or a mother, and is empty if unknown."""
    if role in ("father", "mother"):
        return {"birth": "Bp", "death": "Dp"}.get(kind, "")
    if "spouse" in role:
        return ""  # in none of ROLE_PAIRS
    return {"child": "Bb", "deceased": "Dd", "groom": "Mc", "bride": "Mc"}.get(role, "Mp")


def score_pairs(classes: NDArray[np.str_], true: Numbers, found: Numbers) -> dict[str, Score]:
    """Each argument has a row for each mention; persons are numbered from 0."""
    # Two mentions are rightly linked if they share both their true and their found person.
    _, both = np.unique(true * len(found) + found, return_inverse=True)
    counts = [_count_pairs(classes, persons) for persons in (true, found, both)]
    return {name: Score(*(count[name] for count in counts)) for name in ("all", *ROLE_PAIRS)}


def _count_pairs(classes: NDArray[np.str_], persons: Numbers) -> dict[str, int]:
    counts = {"all": _pairs_within(np.bincount(persons))}
    for name in ROLE_PAIRS:
        left, right = name.split("-")
        lefts, rights = (
            np.bincount(persons[classes == side], minlength=persons.max() + 1)
            for side in (left, right)
        )
        counts[name] = _pairs_within(lefts) if left == right else int(lefts @ rights)
    return counts


def _pairs_within(sizes: Numbers) -> int:
    return int(sizes @ (sizes - 1)) // 2
