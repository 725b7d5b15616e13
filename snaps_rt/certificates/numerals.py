"""Numbers as registers have them: spelt out, or with digits unread or mistyped."""

import re
from functools import lru_cache

from anyascii import anyascii

UNREAD = "."
NOT_A_DIGIT = re.compile(r"\[[^\]]*\]|[^0-9]")

ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|"
    "fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
VALUES = {word: value for value, word in enumerate(ORDINALS.split("|"), 1)}
VALUES.update(twenty=20, thirty=30, thirtieth=30)
SPELT_ORDINAL = re.compile(rf"\b(?:(twenty|thirty)[ -]?)?({ORDINALS}|thirtieth)\b")
ORDINAL_SUFFIX = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")


def plain(text: str) -> str:
    """Lower-case ASCII with single spaces."""
    return " ".join(anyascii(text).lower().split())


def ordinals_as_digits(words: str) -> str:
    """`24th` and `twenty-fourth` both become `24`."""
    words = SPELT_ORDINAL.sub(lambda match: str(VALUES.get(match[1], 0) + VALUES[match[2]]), words)
    return ORDINAL_SUFFIX.sub("", words)


def pattern_of(token: str) -> str:
    """The token with `UNREAD` for each character, or choice such as `[38]`, that is no digit."""
    return NOT_A_DIGIT.sub(UNREAD, token)


@lru_cache(maxsize=4096)
def numbers_like(pattern: str, allowed: range) -> tuple[int, ...]:
    """The allowed numbers that fit a pattern from `pattern_of`, in order."""
    if pattern.isdigit():
        return (int(pattern),) if int(pattern) in allowed else ()
    fits = re.compile(pattern).fullmatch
    return tuple(number for number in allowed if fits(str(number).zfill(len(pattern))))
