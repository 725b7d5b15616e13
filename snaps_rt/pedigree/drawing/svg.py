"""Writes a layout as one SVG element, which can stand alone or lie within a page."""

from typing import Final

from snaps_rt.pedigree.drawing import shapes
from snaps_rt.pedigree.drawing.geometry import FONT_SIZE, MARGIN, Layout, Line, Symbol
from snaps_rt.pedigree.drawing.key import LEAST_WIDTH, key
from snaps_rt.pedigree.drawing.markup import escaped

_FONT: Final = "Helvetica, Arial, Liberation Sans, sans-serif"


def as_svg(layout: Layout) -> str:
    width = max(layout.width, LEAST_WIDTH + 2 * MARGIN)
    legend = key(layout, width - 2 * MARGIN)
    content = (
        f"{numerals(layout)}\n{family_tree(layout.lines, layout.symbols)}\n"
        f'<g data-part="key" transform="translate({MARGIN} {layout.height})">{legend.svg}</g>'
    )
    return canvas(layout.title, content, width, layout.height + legend.height)


def canvas(title: str, content: str, width: int, height: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" font-family="{_FONT}" font-size="{FONT_SIZE}">\n'
        f'<title>{escaped(title)}</title><rect width="{width}" height="{height}" fill="#fff"/>\n'
        f"{content}\n</svg>\n"
    )


def family_tree(lines: list[Line], symbols: list[Symbol]) -> str:
    parts = [
        '<g data-part="families" fill="none" stroke="#000" stroke-width="1.5">',
        *_families(lines),
        '</g><g data-part="people" text-anchor="middle">',
        *map(shapes.person, symbols),
        "</g>",
    ]
    return "\n".join(parts)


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
