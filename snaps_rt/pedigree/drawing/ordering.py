"""Orders each row so that few lines cross.

Siblings stay together, eldest first. One whose partner's parents are drawn too moves to the side
nearest those parents, since otherwise the two sibships would run through each other.
"""

from bisect import bisect_right, insort
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from snaps_rt.pedigree.drawing.nodes import Chain, Descent, Node, Row, Union

SWEEPS: Final = 4


def order_rows(chains: dict[Node, Chain]) -> list[Row]:
    rows = _first_order(chains)
    best: list[Row] = []
    fewest = 0
    for _ in range(SWEEPS):
        for row in rows:
            _follow_parents(row)
        crossings = sum(map(_crossings_above, rows))
        if not best or crossings < fewest:
            best, fewest = [[list(chain) for chain in row] for row in rows], crossings
        if not fewest:
            break
        for row in reversed(rows):
            _follow_children(row)
    return best


def _first_order(chains: dict[Node, Chain]) -> list[Row]:
    """By depth from the proband, which keeps each branch of the family in one piece."""
    top = min(node.row for node in chains)
    rows: list[Row] = [[] for _ in range(max(node.row for node in chains) - top + 1)]
    seen: set[int] = set()
    stack: list[Iterator[Node]] = [iter(chains)]
    while stack:
        node = next(stack[-1], None)
        if node is None:
            stack.pop()
        elif id(chains[node]) not in seen:
            seen.add(id(chains[node]))
            stack.append(_visit(chains[node], rows[node.row - top]))
    for row in rows:
        _rank(row)
    return [row for row in rows if row]


def _visit(chain: Chain, row: Row) -> Iterator[Node]:
    """Yields those to visit before the chain takes its place in the row, and those after."""
    _turn_by_custom(chain)
    parents = [descent.union.partners[0] for descent in _descents(chain)]
    before = max(1, len(parents) // 2)
    yield from parents[:before]
    row.append(chain)
    for union in sorted(_fertile(chain), key=lambda one: sum(map(chain.index, one.partners))):
        yield from (descent.child for descent in union.descents)
    yield from parents[before:]


def _turn_by_custom(chain: Chain) -> None:
    """A man on the left, or the earlier of two partners; but twins next to each other."""
    first, last = chain[0], chain[-1]
    if len(chain) == 2:
        if _is_male(last) and not _is_male(first):
            chain.reverse()
        if _twin_side(chain[0]) < 0 or _twin_side(chain[-1]) > 0:
            chain.reverse()
    elif len(chain) > 2 and first.unions[0].family > last.unions[0].family:
        chain.reverse()


def _is_male(node: Node) -> bool:
    return node.relative is not None and node.relative.sex == "M"


def _twin_side(node: Node) -> int:
    """-1 for the first of twins, 1 for a later one, and otherwise 0."""
    if not node.descents or (own := node.descents[0]).twin_group is None:
        return 0
    first = next(one for one in own.union.descents if one.twin_group == own.twin_group)
    return -1 if first is own else 1


def _follow_parents(row: Row) -> None:
    founders = [(place, chain) for place, chain in enumerate(row) if not _descents(chain)]
    row[:] = sorted(filter(_descents, row), key=_place_by_parents)
    for chain in row:
        places = [_place_by_parents([node]) for node in chain if node.descents]
        if places[0] > places[-1]:
            chain.reverse()
    for place, chain in founders:
        row.insert(_nearest_gap(row, place), chain)
    _rank(row)


def _place_by_parents(chain: Chain) -> tuple[float, int]:
    descents = _descents(chain)
    anchor = sum(_anchor(descent.union) for descent in descents) / len(descents)
    return anchor, min(descent.birth_order for descent in descents)


def _nearest_gap(row: Row, place: int) -> int:
    """Strangers are not seated among siblings."""
    parents = [{descent.union for descent in _descents(chain)} for chain in row]
    gaps = [gap for gap, (left, right) in enumerate(pairwise(parents), 1) if not left & right]
    return min((0, *gaps, len(row)), key=lambda gap: abs(gap - place))


def _follow_children(row: Row) -> None:
    places = [place for place, chain in enumerate(row) if _fertile(chain)]
    parents = sorted((row[place] for place in places), key=lambda one: _middle_child(_fertile(one)))
    for place, chain in zip(places, parents, strict=True):
        row[place] = chain
        unions = sorted(_fertile(chain), key=_anchor)
        if _middle_child(unions[:1]) > _middle_child(unions[-1:]):
            chain.reverse()
    _rank(row)


def _middle_child(unions: list[Union]) -> float:
    places = [descent.child.x for union in unions for descent in union.descents]
    return sum(places) / len(places)


def _crossings_above(row: Row) -> int:
    anchors: list[float] = []
    crossings = 0
    for chain in row:
        for descent in _descents(chain):
            anchor = _anchor(descent.union)
            crossings += len(anchors) - bisect_right(anchors, anchor)
            insort(anchors, anchor)
    return crossings


def _anchor(union: Union) -> float:
    """The rank at which its line of descent leaves the row."""
    host, guest = union.partners[0].x, union.partners[-1].x
    return guest if host == guest else guest + (0.5 if host > guest else -0.5)


def _descents(chain: Chain) -> list[Descent]:
    return [descent for node in chain for descent in node.descents]


def _fertile(chain: Chain) -> list[Union]:
    return [
        one for node in chain for one in node.unions if one.descents and one.partners[0] is node
    ]


def _rank(row: Row) -> None:
    for rank, node in enumerate(node for chain in row for node in chain):
        node.x = rank
