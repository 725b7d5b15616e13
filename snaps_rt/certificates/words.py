"""Text as transcribed, folded so that case, accents, script and punctuation do not matter."""

import re
import unicodedata
from fnmatch import translate
from functools import lru_cache
from typing import Final

from anyascii import anyascii
from rapidfuzz.distance import OSA

UNREAD: Final = "?"  # stands for a character that the transcriber could not read
UNREAD_RUN: Final = "??"  # and two or more, for a stretch of any length
LONGEST: Final = 80  # characters compared; the rest of a value is kept but not looked at

_PLACEHOLDERS: Final = frozenset(
    "unknown,unk,unkn,not known,name unknown,missing,not given,not stated,not recorded,not named,"
    "no name,unnamed,nameless,none,nil,null,n a,n k,nk,n n,nn,n d,blank,illegible,unreadable,"
    "ignotus,ignota,incognitus,anonymous,unbekannt,desconocido,desconocida,inconnu,inconnue,"
    "no consta,no conocido,no conocida,incognito,incognita,ilegible,xx,xxx,xxxx,ditto".split(",")
)
_ROLES: Final = "(?:father|mother|parents?|man|woman|padres?|madre|pater|mater|pere|mere|vater)"
_ROLE_WORDS: Final = re.compile(f"^{_ROLES} | {_ROLES}$")  # as in "father unknown"
_LONG_PLACEHOLDERS: Final = tuple(sorted(text for text in _PLACEHOLDERS if len(text) >= 7))
_ASIDE: Final = re.compile(r"[(\[]\s*(?:sic\.?|[?!]+)\s*[)\]]")
# Transcribers' notation, in the order in which it is undone.
_NOTATION: Final = tuple(
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (r"(?<!\S)([a-z])\S* +\[(\1[a-z ]{2,})\](?!\S)", r"\2"),  # written out: "Ma. [Maria]"
        (r"^\[([a-z ]{3,})\??\](?!\S)", r"\1"),  # supplied: "[John]"
        (r" \[[a-z ]{4,}\](?!\S)", ""),  # a remark: "Ross [crossed out]"
        (r"\[_?([a-z])_?\]", r"\1"),  # probably this letter
        (r"\[[a-z_]{2,3}\](?!\{)|_(?!\{)", UNREAD),
        (r"(?:\[[a-z_]+\]|_)\{0?,?1\}", UNREAD),
        (r"(?:\[[a-z_]+\]|_)\{[\d,]*\}|\*|(?<=[a-z])\[[a-z.]+\]|\[[a-z.]+\](?=[a-z])", UNREAD_RUN),
        (r"\{[\d,]*\}|['`]", ""),
    )
)
_HAS_NOTATION: Final = re.compile(r"[\[_*{'`]")
_WORD: Final = re.compile(r"[a-z0-9?]+")


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower-case ASCII words, one space apart; empty for a placeholder such as "not given"."""
    plain = anyascii(unicodedata.normalize("NFC", text[: 4 * LONGEST])).lower()
    plain = _ASIDE.sub("", plain).strip()
    if _HAS_NOTATION.search(plain):
        for pattern, meaning in _NOTATION:
            plain = pattern.sub(meaning, plain)
    folded = " ".join(word for word in _WORD.findall(plain) if word.strip(UNREAD))[:LONGEST]
    return "" if _is_placeholder(folded, text) else folded


def could_be(partly_read: str, word: str) -> bool:
    """Whether the word has all the letters that could be read, in their places."""
    return _pattern(partly_read).fullmatch(word) is not None


def is_mostly_unread(word: str) -> bool:
    """Such a word says no more than an initial does."""
    unread = word.count(UNREAD)
    return unread > 0 and len(word) - unread < 3


@lru_cache(maxsize=1024)
def _pattern(partly_read: str) -> re.Pattern[str]:
    glob = re.sub(r"\?{2,}", "?*", partly_read)
    return re.compile(translate(glob))


def _is_placeholder(folded: str, written: str) -> bool:
    if folded in _PLACEHOLDERS or (" " in folded and _ROLE_WORDS.sub("", folded) in _PLACEHOLDERS):
        return True
    # Placeholders are mistyped too. But "Messing", with its capital, is a surname.
    if len(folded) < 6 or (written[0].isupper() and " " not in folded and UNREAD not in folded):
        return False
    slips = 1 if written[0].isupper() else 2
    return any(OSA.distance(folded, text) <= slips for text in _LONG_PLACEHOLDERS)
