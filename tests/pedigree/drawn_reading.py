"""Reads a layout as a person would: by what touches what, and never by a line's family or kind."""

from collections import Counter
from itertools import combinations, pairwise
from math import hypot

from snaps_rt.pedigree.drawing.geometry import LABEL_DROP, LINE_HEIGHT
from snaps_rt.pedigree.drawing.wrapping import text_width


def families_given(pedigree):
    return Counter(
        (frozenset(one.partners), frozenset(one.children), frozenset(one.adopted))
        for one in pedigree.families
    )


def families_drawn(layout):
    found = Counter()
    for lines in _joined(layout.lines):
        roles = {"partner": set(), "child": set(), "adopted": set()}
        for line in lines:
            for end in (line.points[0], line.points[-1]):
                for symbol in layout.symbols:
                    if role := _role(symbol, end):
                        is_adopted = line.dashed and role == "child"
                        roles["adopted" if is_adopted else role].add(symbol.person)
        found[tuple(map(frozenset, roles.values()))] += 1
    return found


def _role(symbol, point):
    across, down = abs(point[0] - symbol.x), point[1] - symbol.y
    if across <= 16 and 0 <= point[1] - symbol.bottom <= 3:
        return "partner"  # a lone parent's line starts beneath their label
    if abs(_depth(symbol, *point)) <= 1:
        return "child" if -down > across else "partner"
    return None


def _depth(symbol, x, y):
    """How far inside the outline a point is."""
    across, down = abs(x - symbol.x), abs(y - symbol.y)
    if symbol.sex is None:
        return 19 - across - down
    return 16 - (max(across, down) if symbol.sex == "M" else hypot(across, down))


def _joined(lines):
    groups = [[line] for line in lines]
    segments = [(at, _box(a, b), a, b) for at, one in enumerate(lines) for a, b in _steps(one)]
    for at, line in enumerate(lines):
        for x, y in line.points:
            for other, (left, top, right, bottom), a, b in segments:
                is_near = left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1
                if is_near and groups[at] is not groups[other] and _distance(x, y, a, b) <= 1:
                    merged = groups[at] + groups[other]
                    old = (id(groups[at]), id(groups[other]))
                    groups = [merged if id(group) in old else group for group in groups]
    return {id(group): group for group in groups}.values()


def _distance(x, y, a, b):
    length = hypot(b[0] - a[0], b[1] - a[1])
    return abs((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / length


def collisions(layout):
    """Symbols and labels that overlap, that lie off the page, or that a line runs through."""
    boxes = [(symbol, box) for symbol in layout.symbols for box in _boxes(symbol)]
    found = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if _overlap(one, other)]
    found += [
        symbol
        for symbol, (left, top, right, bottom) in boxes
        if min(left, top) < 0 or right > layout.width or bottom > layout.height
    ]
    for line in layout.lines:
        for a, b in _steps(line):
            reach = _box(a, b)
            found += [
                (line, symbol)
                for symbol, box in boxes
                if _overlap(reach, box) and not _only_arrives(line, symbol, box, a, b)
            ]
    return found


def _only_arrives(line, symbol, box, a, b):
    ends = [end for end in (a, b) if end in (line.points[0], line.points[-1])]
    is_outside = max(_depth(symbol, *a), _depth(symbol, *b)) <= 1
    return box[1] < symbol.y and is_outside and any(_depth(symbol, *end) >= -1 for end in ends)


def unmarked_crossings(layout):
    steps = [(line, _box(a, b)) for line in layout.lines for a, b in _steps(line)]
    uprights = [box for _, box in steps if box[0] == box[2]]
    return [
        (x, y)
        for line, (left, y, right, bottom) in steps
        for x, top, _, foot in uprights
        if y == bottom and left < x < right and top < y < foot and (x, y) not in line.hops
    ]


def _boxes(symbol):
    half = max(text_width(line.words) for line in symbol.label) / 2
    top = symbol.y + LABEL_DROP
    return [
        (symbol.x - 19, symbol.y - 19, symbol.x + 19, symbol.y + 19),
        (symbol.x - half, top, symbol.x + half, top + LINE_HEIGHT * len(symbol.label)),
    ]


def _steps(line):
    return pairwise(line.points)


def _box(a, b):
    return min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])


def _overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
