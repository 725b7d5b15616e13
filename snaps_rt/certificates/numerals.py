"""Numbers in which the transcriber could not read, or mistyped, some digits."""

import re
from functools import lru_cache

from anyascii import anyascii

UNREAD = "."
NOT_A_DIGIT = re.compile(r"\[[^\]]*\]|[^0-9]")


def plain(text: str) -> str:
    """Lower-case ASCII with single spaces."""
    return " ".join(anyascii(text).lower().split())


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
