"""Cuts a large drawing into overlapping parts, each of which can be read on one sheet of paper."""

from math import ceil
from typing import Final

from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH, NUMERALS_WIDTH, Layout, Line
from snaps_rt.pedigree.drawing.key import MOST_WIDTH, key
from snaps_rt.pedigree.drawing.svg import canvas, family_tree, numerals

# A4 on its side, at the scale that prints labels in about 6-point type.
WIDTH: Final = 1300
HEIGHT: Final = 820
OVERLAP_ACROSS: Final = LABEL_WIDTH + 12  # so that everyone is whole on some sheet
OVERLAP_DOWN: Final = 240


def fits_one_sheet(layout: Layout) -> bool:
    return layout.width <= NUMERALS_WIDTH + WIDTH and layout.height <= HEIGHT


def key_alone(layout: Layout) -> str:
    legend = key(layout, MOST_WIDTH)
    return canvas("Key", legend.svg, MOST_WIDTH, legend.height)


def sheets(layout: Layout) -> list[tuple[str, str]]:
    """Each part's place, in words, and its SVG; from left to right and then downward."""
    lefts = _starts(NUMERALS_WIDTH, layout.width, WIDTH, OVERLAP_ACROSS)
    tops = _starts(0, layout.height, HEIGHT, OVERLAP_DOWN)
    parts = []
    for band, top in enumerate(tops, 1):
        for column, left in enumerate(lefts, 1):
            place = f"Part {column} of {len(lefts)} from the left"
            place += f", {band} of {len(tops)} from the top" * (len(tops) > 1)
            parts.append((place, _sheet(layout, place, left, top)))
    return parts


def _starts(first: int, end: int, size: int, overlap: int) -> list[int]:
    count = max(1, ceil((end - first - overlap) / (size - overlap)))
    return [first + (end - first - size) * step // max(1, count - 1) for step in range(count)]


def _sheet(layout: Layout, title: str, left: int, top: int) -> str:
    height = min(HEIGHT, layout.height)
    lines = [line for line in layout.lines if _passes(line, left, left + WIDTH)]
    symbols = [one for one in layout.symbols if -LABEL_WIDTH < one.x - left < WIDTH + LABEL_WIDTH]
    content = (
        f'<g transform="translate(0 {-top})">{numerals(layout)}</g>'
        f'<svg x="{NUMERALS_WIDTH}" width="{WIDTH}" height="{height}"'
        f' viewBox="{left} {top} {WIDTH} {height}">{family_tree(lines, symbols)}</svg>'
    )
    return canvas(title, content, NUMERALS_WIDTH + WIDTH, height)


def _passes(line: Line, left: int, right: int) -> bool:
    return min(line.points)[0] <= right and max(line.points)[0] >= left
