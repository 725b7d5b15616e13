"""Fits text to a width without a font at hand, erring on the wide side of Helvetica."""

from functools import lru_cache
from typing import Final
from unicodedata import combining, normalize

from snaps_rt.pedigree.drawing.geometry import FONT_SIZE

_EMS: Final = {
    letter: ems
    for letters, ems in (
        (" .,:;'|ijlIł", 0.29),
        ("!()-/[]ftr", 0.39),
        ("0123456789\u2013acekJsvxyz", 0.57),
        ("?bdghnopquFLTZŁ", 0.62),
        ("ABCDEGHKNOPQRSUVXYw&", 0.78),
        ("mM%", 0.9),
    )
    for letter in letters
}
_WIDEST: Final = 1.05


def text_width(text: str) -> float:
    return sum(map(_letter_width, text))


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """Breaks between words where it can, and ends with an ellipsis if any are left out."""
    rest = " ".join(text.split())
    lines: list[str] = []
    while rest and len(lines) < most_lines:
        end = _fitting(rest, width)
        if end < len(rest) and len(lines) == most_lines - 1:
            return [*lines, rest[: _fitting(rest, width - text_width("…"))].rstrip() + "…"]
        if end < len(rest):
            end = max(rest.rfind(" ", 0, end + 1), rest.rfind("-", 0, end) + 1) or end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def _fitting(text: str, width: float) -> int:
    for count, letter in enumerate(text):
        width -= _letter_width(letter)
        if width < 0:
            return count
    return len(text)


@lru_cache(maxsize=4096)
def _letter_width(letter: str) -> float:
    if combining(letter):
        return 0
    return FONT_SIZE * _EMS.get(normalize("NFD", letter)[0], _WIDEST)
