"""The key beneath a drawing. It explains the three shapes, and each other mark that is used."""

from typing import Final, NamedTuple

from snaps_rt.pedigree.drawing.geometry import LINE_HEIGHT, Layout, Line, Point, Symbol
from snaps_rt.pedigree.drawing.markup import escaped
from snaps_rt.pedigree.drawing.shapes import figure, stroke
from snaps_rt.pedigree.drawing.wrapping import wrapped

LEAST_WIDTH: Final = 560
MOST_WIDTH: Final = 1100  # so that it is on the first screen or sheet of a wide drawing
CELL_WIDTH: Final = 155
CELL_HEIGHT: Final = 42
WORDS_INSET: Final = 44
_LEVEL: Final = [(-22, 0), (22, 0)]
_UPRIGHT: Final = [(0, -18), (0, 18)]


class Key(NamedTuple):
    svg: str
    height: int


def key(layout: Layout, width: int) -> Key:
    width = min(width, MOST_WIDTH)
    entries = _symbol_entries(layout) + _line_entries(layout)
    columns = width // CELL_WIDTH
    parts = ['<text y="10" font-weight="bold">Key</text>']
    y = 0
    for place, (sample, words) in enumerate(entries):
        y = CELL_HEIGHT * (place // columns + 1)
        parts.append(_entry(sample, words, CELL_WIDTH * (place % columns), y))
    y += CELL_HEIGHT // 2
    for line in wrapped(_notes(layout), width, 8):
        y += LINE_HEIGHT
        parts.append(f'<text y="{y}" fill="#555">{escaped(line)}</text>')
    return Key("".join(parts), y + LINE_HEIGHT)


def _entry(sample: str, words: str, x: int, y: int) -> str:
    lines = wrapped(words, CELL_WIDTH - WORDS_INSET, 3)
    top = 4 - LINE_HEIGHT * (len(lines) - 1) // 2
    texts = "".join(
        f'<text x="{WORDS_INSET}" y="{top + LINE_HEIGHT * at}">{escaped(line)}</text>'
        for at, line in enumerate(lines)
    )
    scaled = f'<g transform="translate(24) scale(.6)" text-anchor="middle">{sample}</g>'
    return f'<g transform="translate({x} {y})"><title>{escaped(words)}</title>{scaled}{texts}</g>'


def _symbol_entries(layout: Layout) -> list[tuple[str, str]]:
    entries = [
        (figure(Symbol(0, 0, 0, "M")), "Male"),
        (figure(Symbol(0, 0, 0, "F")), "Female"),
        (figure(Symbol(0, 0, 0, None)), "Sex unknown"),
    ]
    proband = next(symbol.number for symbol in layout.symbols if symbol.proband)
    for mark, words in {
        "proband": f"Proband: {proband}",
        "deceased": "Known to have died",
        "affected": f"Affected: {layout.condition}" if layout.condition else "Affected",
        "adopted": "Adopted",
        "doubtful": "Doubtful link to the parents",
        "repeated": "Drawn more than once, under one number",
    }.items():
        if any(getattr(symbol, mark) for symbol in layout.symbols):
            sample = Symbol(0, 0, 0, "F")
            setattr(sample, mark, True)
            entries.append((figure(sample), words))
    return entries


def _line_entries(layout: Layout) -> list[tuple[str, str]]:
    lines = layout.lines
    fork: list[Point] = [(-18, 16), (0, -16), (18, 16)]
    entries = (
        (
            any(line.double for line in lines),
            [Line(0, "couple", _LEVEL, double=True)],
            "Partners related by blood",
        ),
        (layout.has_twins, [Line(0, "child", fork)], "Twins, zygosity unknown"),
        (
            any(line.dashed for line in lines),
            [Line(0, "child", _UPRIGHT, dashed=True)],
            "Line from adoptive parents",
        ),
        (
            any(line.hops for line in lines),
            [Line(0, "sibship", _LEVEL, hops=[(0, 0)]), Line(0, "child", _UPRIGHT)],
            "Lines cross without joining",
        ),
    )
    return [
        (f'<g fill="none" stroke="#000" stroke-width="1.5">{"".join(map(stroke, own))}</g>', words)
        for is_used, own, words in entries
        if is_used
    ]


def _notes(layout: Layout) -> str:
    return (
        "b. born; c. about; d. died; m. married name; dx age at diagnosis; SB stillborn. "
        "A symbol with no slash means that no death is known, not that the person is alive. "
        "Siblings are eldest first, except those moved towards a partner's family."
    ) + " The farthest relatives are left out." * layout.truncated
