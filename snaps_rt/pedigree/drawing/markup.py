"""Keeps transcribed text as text, in SVG and in HTML."""

import re
from html import escape
from typing import Final

from snaps_rt.display import printable

# What XML forbids besides controls, and the marks that would reverse the text that follows.
_FORBIDDEN: Final = re.compile("[\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


def escaped(text: str) -> str:
    # The test is far quicker than the two searches, and nearly all text passes it.
    return escape(text if text.isprintable() else _FORBIDDEN.sub("", printable(text)))
