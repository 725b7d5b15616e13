"""Writes a layout as one SVG element, which can stand alone or lie within a page."""

from typing import Final, NamedTuple

from snaps_rt.pedigree.drawing import shapes
from snaps_rt.pedigree.drawing.geometry import FONT_SIZE, Layout, Line
from snaps_rt.pedigree.drawing.key import LEAST_WIDTH, key
from snaps_rt.pedigree.drawing.layout import MARGIN
from snaps_rt.pedigree.drawing.markup import escaped

FONT: Final = f'font-family="Helvetica, Arial, Liberation Sans, sans-serif" font-size="{FONT_SIZE}"'


class Picture(NamedTuple):
    content: str
    width: int
    height: int


def as_svg(layout: Layout) -> str:
    content, width, height = picture(layout)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}">\n<title>{escaped(layout.title)}</title>\n'
        f"{content}</svg>\n"
    )


def picture(layout: Layout) -> Picture:
    width = max(layout.width, LEAST_WIDTH + 2 * MARGIN)
    legend = key(layout, width - 2 * MARGIN)
    height = layout.height + legend.height
    parts = [
        f'<g data-part="pedigree" {FONT}><rect width="{width}" height="{height}" fill="#fff"/>',
        numerals(layout),
        '<g data-part="families" fill="none" stroke="#000" stroke-width="1.5">',
        *_families(layout.lines),
        '</g><g data-part="people" text-anchor="middle">',
        *map(shapes.person, layout.symbols),
        f'</g><g data-part="key" transform="translate({MARGIN} {layout.height})">',
        f"{legend.svg}</g></g>\n",
    ]
    return Picture("\n".join(parts), width, height)


def numerals(layout: Layout) -> str:
    texts = (f'<text x="8" y="{y + 5}">{numeral}</text>' for numeral, y in layout.generations)
    return (
        '<g data-part="generations" font-family="Times New Roman, serif" font-size="15"'
        f' font-weight="bold">{"".join(texts)}</g>'
    )


def _families(lines: list[Line]) -> list[str]:
    families: dict[int, list[Line]] = {}
    for line in lines:
        families.setdefault(line.family, []).append(line)
    # The couple's line comes last, so that a double one hides the stub of the descent within it.
    return [
        f'<g data-family="{family}">'
        + "".join(map(shapes.stroke, sorted(own, key=lambda line: line.kind == "couple")))
        + "</g>"
        for family, own in families.items()
    ]
