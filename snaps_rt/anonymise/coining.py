"""New words, for when the public list has none that will do. No letter comes from the source."""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Final

from snaps_rt.anonymise.neighbours import MENDABLE, Relation
from snaps_rt.certificates.words import UNREAD, UNREAD_RUN
from snaps_rt.linking.outcomes import VARIANT

VOWELS: Final = "aeiouy"
CONSONANTS: Final = "bcdfghjklmnprstvwz"
_ENDINGS: Final = "ie ey en el er is et an in on us ia ina ette ling kin".split()
_SAME_SOUNDS: Final = str.maketrans("iyckvbsz", "yikcbvzs")
_TRIES_FOR_A_LENGTH: Final = 8


def blends(names: Sequence[str], initial: str, random: Random) -> Iterator[str]:
    """The start of one name and the end of another. They grow, so that they never run out."""
    for tries in count():
        start, end = random.choice(names), random.choice(names)
        start = start[: random.randint(3, 5)]
        if initial:
            start = initial + start[(initial in VOWELS) == (start[0] in VOWELS) :]
        for _ in range(tries // _TRIES_FOR_A_LENGTH):
            start = _joined(start, random.choice(CONSONANTS) + random.choice(VOWELS), random)
        yield _joined(start, end[-random.randint(3, 5) :], random)


def variant(name: str, tie: Relation, unread: int, random: Random) -> str:
    """A guess at a word with this tie to the name, and so many unread letters."""
    if unread and tie.edits > MENDABLE:
        at = random.randrange(1, len(name))
        return name[:at] + UNREAD_RUN + name[at + 3 :]
    if tie.edits > MENDABLE and not tie.same_sound:
        return _shortened(name, random) if random.random() < 0.5 else _lengthened(name, random)
    if tie.likeness == VARIANT and random.random() < 0.8:
        return name[:-2] if random.random() < 0.5 else _lengthened(name, random)
    for edit in range(tie.edits):
        at = random.randrange(1, max(len(name), 2))
        if edit < unread:
            name = name[:at] + UNREAD + name[at + 1 :]
        else:
            name = _respelt(name, at) if tie.same_sound else _mistyped(name, at, random)
    return name


def _joined(start: str, end: str, random: Random) -> str:
    """With a letter between, if the two could not be said together."""
    if (start[-1] in VOWELS) != (end[0] in VOWELS):
        return start + end
    return start + random.choice(CONSONANTS if end[0] in VOWELS else VOWELS) + end


def _shortened(name: str, random: Random) -> str:
    start = name[: random.randint(3, max(len(name) - 2, 3))]
    return start + random.choice(("", "", name[-1], random.choice(_ENDINGS)))


def _lengthened(name: str, random: Random) -> str:
    stem = name if random.random() < 0.7 else name[:-1]
    return stem + random.choice(_ENDINGS)


def _respelt(name: str, at: int) -> str:
    letter = name[at : at + 1]
    other = letter.translate(_SAME_SOUNDS)
    return name[:at] + (other if other != letter else 2 * letter) + name[at + 1 :]


def _mistyped(name: str, at: int, random: Random) -> str:
    before, letter, after = name[:at], name[at : at + 1], name[at + 1 :]
    return random.choice(
        (
            before + random.choice(VOWELS if letter in VOWELS else CONSONANTS) + after,
            before + letter + random.choice(VOWELS + CONSONANTS) + after,
            before + after,
            before + after[:1] + letter + after[1:],
        )
    )
