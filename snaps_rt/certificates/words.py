"""Text as transcribed, folded so that case, accents, script and punctuation do not matter."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from anyascii import anyascii
from rapidfuzz.distance import OSA

UNREAD: Final = "?"  # stands for a character that the transcriber could not read
LONGEST: Final = 80  # characters compared; the rest of a value is kept but not looked at

_PLACEHOLDERS: Final = frozenset(
    "unknown,unk,unkn,not known,name unknown,missing,not given,not stated,not recorded,not named,"
    "no name,unnamed,nameless,none,nil,null,n a,n k,nk,n n,nn,n d,blank,illegible,unreadable,"
    "ignotus,ignota,incognitus,anonymous,unbekannt,desconocido,desconocida,inconnu,inconnue,"
    "no consta,xx,xxx,xxxx".split(",")
)
_LONG_PLACEHOLDERS: Final = tuple(sorted(text for text in _PLACEHOLDERS if len(text) >= 7))
_ASIDE: Final = re.compile(r"[(\[]\s*(?:sic|\?+)\s*[)\]]|\{[\d,]*\}")
_UNCERTAIN: Final = re.compile(r"\[[a-z_]{1,3}\]|[_*]")
_WORD: Final = re.compile(r"[a-z0-9?]+")


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """Lower-case ASCII words, one space apart; empty for a placeholder such as "not given"."""
    plain = anyascii(unicodedata.normalize("NFC", text[: 4 * LONGEST])).lower()
    plain = _UNCERTAIN.sub(UNREAD, _ASIDE.sub("", plain)).replace("'", "").replace("`", "")
    folded = " ".join(word for word in _WORD.findall(plain) if word.strip(UNREAD))[:LONGEST]
    return "" if _is_placeholder(folded, text) else folded


def _is_placeholder(folded: str, written: str) -> bool:
    if folded in _PLACEHOLDERS:
        return True
    # Placeholders are mistyped too. But "Messing", with its capital, is a surname.
    if len(folded) < 6 or (written[0].isupper() and " " not in folded and UNREAD not in folded):
        return False
    slips = 1 if written[0].isupper() else 2
    return any(OSA.distance(folded, text) <= slips for text in _LONG_PLACEHOLDERS)
