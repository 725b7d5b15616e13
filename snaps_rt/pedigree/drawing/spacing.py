"""Spreads out the ordered rows until children lie beneath their parents.

The rows start packed. In turn, parents move over their children and children under their parents,
each row as little as its order and its spacing allow.
"""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Final

from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH
from snaps_rt.pedigree.drawing.nodes import Chain, Node, Row, Union

PARTNER_PITCH: Final = LABEL_WIDTH + 28  # a line of descent runs between their labels
SIBLING_PITCH: Final = LABEL_WIDTH + 6
STRANGER_PITCH: Final = LABEL_WIDTH + 24
PASSAGE_PITCH: Final = LABEL_WIDTH // 2 + 24
# In each round, what is left of the spread of a sibship or a couple. The last rounds only align.
SQUEEZES: Final = (0.5,) * 4 + (0.8,) * 6 + (0.95,) * 4 + (1.0,) * 4
INDIFFERENT: Final = 0.02  # the weight of one who has no line to keep straight

Wish = tuple[float, float]  # a place, and its weight


def space_rows(rows: list[Row]) -> None:
    shelves = [_Shelf(row) for row in rows]
    for squeeze in SQUEEZES:
        for shelf in reversed(shelves):
            shelf.settle(_over_children, squeeze)
        for shelf in shelves:
            shelf.settle(_under_parents, squeeze)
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
        self._row = row
        self._nodes = [node for chain in row for node in chain]
        pitches = [PARTNER_PITCH] * (len(row[0]) - 1)
        for left, right in pairwise(row):
            pitches += [_pitch(left, right)] + [PARTNER_PITCH] * (len(right) - 1)
        self._packed = [0, *accumulate(pitches)]
        for node, x in zip(self._nodes, self._packed, strict=True):
            node.x = x - self._packed[-1] / 2

    def settle(self, wishes_of: Callable[[Row, float], list[Wish]], squeeze: float) -> None:
        """Least squares, by pooling neighbours whose wishes would bring them too close."""
        pools: list[tuple[float, float, int]] = []  # shift from the packed row, weight, size
        for (x, weight), packed in zip(wishes_of(self._row, squeeze), self._packed, strict=True):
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


def _pitch(left: Chain, right: Chain) -> int:
    if left[-1].relative is None or right[0].relative is None:
        return PASSAGE_PITCH
    parents = {descent.union for descent in left[-1].descents}
    are_siblings = any(descent.union in parents for descent in right[0].descents)
    return SIBLING_PITCH if are_siblings else STRANGER_PITCH


def _over_children(row: Row, squeeze: float) -> list[Wish]:
    wishes = []
    for chain in row:
        for node in chain:
            total, count = 0.0, 0
            for union in node.unions:
                if union.descents:
                    total += sum(union.child_span()) / 2 + (node.x - outlet(union)) * squeeze
                    count += 1
            wishes.append((total / count, count) if count else (node.x, INDIFFERENT))
    return wishes


def _under_parents(row: Row, squeeze: float) -> list[Wish]:
    centres: dict[Union, tuple[float, float]] = {}
    wishes: list[Wish] = []
    for chain in row:
        own: dict[int, Wish] = {}
        for seat, node in enumerate(chain):
            if node.descents:
                union = node.descents[0].union
                if union not in centres:
                    centres[union] = outlet(union), sum(union.child_span()) / 2
                above, centre = centres[union]
                # Those with children of their own were spread out for a reason.
                kept = 1 if _has_children(node) else squeeze
                own[seat] = above + (node.x - centre) * kept, 1 / len(union.descents)
        wishes += [own.get(seat) or _beside(chain, seat, own) for seat in range(len(chain))]
    return wishes


def _beside(chain: Chain, seat: int, wishes: dict[int, Wish]) -> Wish:
    """One who married in goes with the nearest in the chain who has parents."""
    node = chain[seat]
    if not wishes:
        return node.x, INDIFFERENT
    nearest = min(wishes, key=lambda other: abs(other - seat))
    keeps_distance = len(chain) > 2 and _has_children(node)
    offset = node.x - chain[nearest].x if keeps_distance else (seat - nearest) * PARTNER_PITCH
    return wishes[nearest][0] + offset, INDIFFERENT


def _has_children(node: Node) -> bool:
    return any(union.descents for union in node.unions)
