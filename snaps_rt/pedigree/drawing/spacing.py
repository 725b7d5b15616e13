"""Spreads out the ordered rows until children lie beneath their parents.

The rows start packed. In turn, parents move over their children and children under their parents,
each row as little as its order and its spacing allow.
"""

from itertools import accumulate, pairwise
from typing import Final

from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH
from snaps_rt.pedigree.drawing.nodes import Chain, Node, Row, Union

PARTNER_PITCH: Final = LABEL_WIDTH + 28  # a line of descent runs between their labels
SIBLING_PITCH: Final = LABEL_WIDTH + 6
STRANGER_PITCH: Final = LABEL_WIDTH + 24
PASSAGE_PITCH: Final = LABEL_WIDTH // 2 + 24
# In each round, what is left of the spread of a sibship or a couple. The last rounds only align.
SQUEEZES: Final = (0.5,) * 4 + (0.8,) * 4 + (1.0,) * 6
INDIFFERENT: Final = 0.05  # the weight of one who has no line to keep straight

Broods = dict[Union, list[Node]]
Wish = tuple[float, float]  # a place, and its weight


def space_rows(rows: list[Row]) -> None:
    shelves = [_Shelf(row) for row in rows]
    broods = {union: brood for row in rows for union, brood in _broods(row).items()}
    nodes = [node for row in rows for chain in row for node in chain]
    for squeeze in SQUEEZES:
        _close_empty_columns(nodes)
        for shelf in reversed(shelves):
            shelf.settle(_over_children(shelf.row, broods, squeeze))
        for shelf in shelves:
            shelf.settle(_under_parents(shelf.row, broods, squeeze))
    for shelf in shelves:
        shelf.round()
    for shelf in reversed(shelves):
        shelf.straighten()


def outlet(union: Union) -> float:
    """Where its line of descent would leave the row by choice."""
    host, guest = union.partners[0].x, union.partners[-1].x
    if union.arched:
        return guest + (PARTNER_PITCH if host > guest else -PARTNER_PITCH) / 2
    return (host + guest) / 2


class _Shelf:
    def __init__(self, row: Row) -> None:
        self.row = row
        self._nodes = [node for chain in row for node in chain]
        pitches = [PARTNER_PITCH] * (len(row[0]) - 1)
        for left, right in pairwise(row):
            pitches += [_pitch(left, right)] + [PARTNER_PITCH] * (len(right) - 1)
        self._packed = [0, *accumulate(pitches)]
        for node, x in zip(self._nodes, self._packed, strict=True):
            node.x = x - self._packed[-1] / 2

    def settle(self, wishes: list[Wish]) -> None:
        """Least squares, by pooling neighbours whose wishes would bring them too close."""
        pools: list[tuple[float, float, int]] = []  # shift from the packed row, weight, size
        for (x, weight), packed in zip(wishes, self._packed, strict=True):
            shift, size = x - packed, 1
            while pools and pools[-1][0] > shift:
                its_shift, its_weight, its_size = pools.pop()
                shift = (shift * weight + its_shift * its_weight) / (weight + its_weight)
                weight, size = weight + its_weight, size + its_size
            pools.append((shift, weight, size))
        shifts = [shift for shift, _, size in pools for _ in range(size)]
        for node, packed, shift in zip(self._nodes, self._packed, shifts, strict=True):
            node.x = packed + shift

    def round(self) -> None:
        shift = -float("inf")
        for node, packed in zip(self._nodes, self._packed, strict=True):
            shift = max(shift, round(node.x - packed))
            node.x = packed + shift

    def straighten(self) -> None:
        """Takes the kink out of a passing line, where there is room."""
        for place, node in enumerate(self._nodes):
            if node.relative is None:
                x = node.unions[0].descents[0].child.x
                if self._has_room(place, x):
                    node.x = x

    def _has_room(self, place: int, x: float) -> bool:
        shifts = [
            (x if near == place else self._nodes[near].x) - self._packed[near]
            for near in range(max(0, place - 1), min(len(self._nodes), place + 2))
        ]
        return shifts == sorted(shifts)


def _close_empty_columns(nodes: list[Node]) -> None:
    """Round a loop, not everyone can be centred, and trying would push branches ever apart."""
    nodes.sort(key=lambda node: node.x)
    closed = 0.0
    for left, right in pairwise(nodes):
        closed += max(0, right.x - closed - left.x - PARTNER_PITCH)
        right.x -= closed


def _pitch(left: Chain, right: Chain) -> int:
    if left[-1].relative is None or right[0].relative is None:
        return PASSAGE_PITCH
    parents = {descent.union for descent in left[-1].descents}
    are_siblings = any(descent.union in parents for descent in right[0].descents)
    return SIBLING_PITCH if are_siblings else STRANGER_PITCH


def _broods(row: Row) -> Broods:
    """Each family's longest unbroken run of children, from the left.

    A child who has married into a distant branch would otherwise drag the parents half way there.
    """
    longest: dict[Union, list[Node]] = {}
    runs: dict[Union, list[Node]] = {}
    for chain in row:
        ongoing: dict[Union, list[Node]] = {}
        for node in chain:
            for descent in node.descents[:1]:
                run = ongoing.setdefault(descent.union, runs.get(descent.union, []))
                run.append(node)
                if len(run) > len(longest.get(descent.union, ())):
                    longest[descent.union] = run
        runs = ongoing or runs
    return longest


def _over_children(row: Row, broods: Broods, squeeze: float) -> list[Wish]:
    wishes = []
    for chain in row:
        for node in chain:
            total, count = 0.0, 0
            for union in node.unions:
                if brood := broods.get(union):
                    total += _middle(brood) + (node.x - outlet(union)) * squeeze
                    count += 1
            wishes.append((total / count, count) if count else (node.x, INDIFFERENT))
    return wishes


def _under_parents(row: Row, broods: Broods, squeeze: float) -> list[Wish]:
    own: dict[Node, Wish] = {}
    for union in {one.union: None for chain in row for node in chain for one in node.descents}:
        if brood := broods.get(union):
            above, middle = outlet(union), _middle(brood)
            for node in brood:
                own[node] = above + (node.x - middle) * squeeze, 1 / len(brood)
    return [own.get(node) or _beside(chain, node, own) for chain in row for node in chain]


def _beside(chain: Chain, node: Node, wishes: dict[Node, Wish]) -> Wish:
    """One who married in goes with the nearest in the chain who lies beneath parents."""
    seat = chain.index(node)
    steps = [seat - place for place, other in enumerate(chain) if other in wishes]
    if not steps:
        return node.x, INDIFFERENT
    step = min(steps, key=abs)
    nearest = chain[seat - step]
    # With several partners, each keeps the distance that their children need.
    keeps_distance = len(chain) > 2 and any(union.descents for union in node.unions)
    offset = node.x - nearest.x if keeps_distance else step * PARTNER_PITCH
    return wishes[nearest][0] + offset, INDIFFERENT


def _middle(brood: list[Node]) -> float:
    return (brood[0].x + brood[-1].x) / 2
