"""Symbols and lines as SVG, with presentation attributes only, so that no policy strips them."""

from itertools import pairwise
from typing import Final

from snaps_rt.pedigree.drawing.geometry import (
    DIAMOND_RADIUS,
    FONT_SIZE,
    LABEL_DROP,
    LINE_HEIGHT,
    RADIUS,
    Line,
    Point,
    Symbol,
    Text,
    Tone,
)
from snaps_rt.pedigree.drawing.markup import escaped

DOUBT: Final = "#b45309"
REPEAT: Final = "#6d28d9"
HOP: Final = 4  # its radius
_TONES: Final[dict[Tone, str]] = {
    "plain": "",
    "name": ' font-weight="bold"',
    "quiet": ' fill="#555"',
    "doubt": f' fill="{DOUBT}" font-style="italic"',
    "repeat": f' fill="{REPEAT}" font-weight="bold"',
}
_TIP: Final = DIAMOND_RADIUS
_SQUARE: Final = f'<rect x="-{RADIUS}" y="-{RADIUS}" width="{2 * RADIUS}" height="{2 * RADIUS}"'
_CIRCLE: Final = f'<circle r="{RADIUS}"'
_DIAMOND: Final = f'<polygon points="0,-{_TIP} {_TIP},0 0,{_TIP} -{_TIP},0"'
_SLASH: Final = '<path data-mark="deceased" d="M-21 21L21 -21"/>'
_SLASH_ON_BLACK: Final = '<path d="M-9 9L9 -9" stroke="#fff"/>'
_BRACKETS: Final = '<path data-mark="adopted" d="M-17 -20h-6v40h6M17 -20h6v40h-6" fill="none"/>'
_ARROW: Final = (
    '<path data-mark="proband" d="M-35 22L-26 14.5M-21 10l-7 2l4 4.6z" fill="#000"/>'
    '<text x="-35" y="33" stroke="none" font-weight="bold">P</text>'
)
_QUERY: Final = (
    f'<text data-mark="doubtful" x="-16" y="-22" stroke="none" fill="{DOUBT}" font-size="13"'
    ' font-weight="bold">?</text>'
)


def figure(symbol: Symbol) -> str:
    """A symbol and its marks, about the origin."""
    outline = _SQUARE if symbol.sex == "M" else _CIRCLE if symbol.sex == "F" else _DIAMOND
    repeated = f' stroke="{REPEAT}" stroke-width="3.5"' * symbol.repeated
    return (
        f'<g stroke="#000" stroke-width="1.5">'
        f'{outline} fill="{"#000" if symbol.affected else "#fff"}"{repeated}/>'
        f"{_SLASH * symbol.deceased}{_SLASH_ON_BLACK * (symbol.deceased and symbol.affected)}"
        f"{_BRACKETS * symbol.adopted}{_ARROW * symbol.proband}{_QUERY * symbol.doubtful}</g>"
    )


def person(symbol: Symbol) -> str:
    baseline = LABEL_DROP + FONT_SIZE
    label = "".join(_text(one, baseline + LINE_HEIGHT * at) for at, one in enumerate(symbol.label))
    return (
        f'<g data-person="{symbol.person}" data-number="{symbol.number}"'
        f' transform="translate({symbol.x} {symbol.y})">'
        f"<title>{escaped(symbol.title)}</title>{figure(symbol)}{label}</g>"
    )


def _text(text: Text, y: int) -> str:
    return f'<text y="{y}"{_TONES[text.tone]}>{escaped(text.words)}</text>'


def stroke(line: Line) -> str:
    path = _path(line)
    if line.double:
        return (
            f'<path d="{path}" stroke-width="6"/><path d="{path}" stroke="#fff" stroke-width="3"/>'
        )
    dashed = ' stroke-dasharray="4 3"' * line.dashed
    doubtful = f' stroke="{DOUBT}" stroke-width="2.5"' * line.doubtful
    return f'<path d="{path}"{dashed}{doubtful}/>'


def _path(line: Line) -> str:
    steps = ["M{} {}".format(*line.points[0])]
    for start, end in pairwise(line.points):
        steps += _hops(line.hops, start, end)
        steps.append("L{} {}".format(*end))
    return "".join(steps)


def _hops(hops: list[Point], start: Point, end: Point) -> list[str]:
    way = 1 if end[0] > start[0] else -1
    places = [x for x, y in hops if y == start[1] == end[1] and (x - start[0]) * (end[0] - x) > 0]
    return [
        f"H{x - way * HOP}a{HOP} {HOP} 0 0 {int(way > 0)} {2 * way * HOP} 0"
        for x in sorted(places, reverse=way < 0)
    ]
