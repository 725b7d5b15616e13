"""Gives each person a row: beside their partners, and below their parents.

Where a marriage crosses generations, the elder line is lengthened to reach the younger. A person is
repeated only if no lengthening could do, as when someone would have to lie below themselves.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from snaps_rt.pedigree.drawing.nodes import Descent, Graph, Node, Union, attach, move

Item = Node | Union


class _Tie(NamedTuple):
    union: Union
    node: Node
    descent: Descent | None  # None for a partner


def assign_rows(graph: Graph) -> None:
    rows = _Rows()
    for tie in rows.span(graph.nodes):
        if rows.make_room(tie):
            rows.keep(tie)
        elif tie.descent:
            graph.repeat_child(tie.descent)
            rows.keep(tie._replace(node=tie.descent.child))
        else:
            rows.keep(tie._replace(node=graph.repeat_partner(tie.union, tie.node)))
    rows.shorten_lines(graph.unions)
    _reserve_passages(graph)


class _Rows:
    def __init__(self) -> None:
        self._below: dict[Item, list[tuple[Item, int]]] = {}  # who must be at least so much lower

    def keep(self, tie: _Tie) -> None:
        self._below.setdefault(tie.union, []).append((tie.node, 1 if tie.descent else 0))
        if not tie.descent:
            self._below.setdefault(tie.node, []).append((tie.union, 0))

    def span(self, nodes: list[Node]) -> list[_Tie]:
        """Sets rows by breadth from the proband, and returns the ties that close a loop."""
        reached: set[Item] = set()
        kept: dict[_Tie, bool] = {}
        for root in nodes:
            queue: deque[Item] = deque([] if root in reached else [root])
            reached.add(root)
            while queue:
                item = queue.popleft()
                for tie, other, step in _ties(item):
                    if kept.setdefault(tie, other not in reached) and other not in reached:
                        other.row = item.row + step
                        reached.add(other)
                        queue.append(other)
                        self.keep(tie)
        loops = [tie for tie, is_kept in kept.items() if not is_kept]
        # Descents first, so that what gives way is a partner, as readers expect.
        return sorted(loops, key=lambda tie: tie.descent is None)

    def make_room(self, tie: _Tie) -> bool:
        upper: Item = tie.union
        lower: Item = tie.node
        if not tie.descent and upper.row < lower.row:
            upper, lower = lower, upper
        moves = self._lowering(lower, upper.row + bool(tie.descent))
        if upper in moves:
            return False
        _apply(moves)
        return True

    def shorten_lines(self, unions: list[Union]) -> None:
        """Parents follow children who were all moved down, unless that lengthens more lines."""
        for union in sorted(unions, key=lambda union: -union.row):
            nearest = min((descent.child.row for descent in union.descents), default=union.row)
            if nearest > union.row + 1:
                moves = self._lowering(union, nearest - 1)
                if sum((row - item.row) * _pull(item) for item, row in moves.items()) >= 0:
                    _apply(moves)

    def _lowering(self, item: Item, row: int) -> dict[Item, int]:
        """The new row of everyone who must move if this one is to be no higher than `row`."""
        moves: dict[Item, int] = {}
        queue = deque([(item, row)])
        while queue:
            item, row = queue.popleft()
            if moves.get(item, item.row) < row:
                moves[item] = row
                queue.extend((other, row + gap) for other, gap in self._below.get(item, ()))
        return moves


def _ties(item: Item) -> Iterator[tuple[_Tie, Item, int]]:
    """Each tie, who is at its other end, and how many rows lower they belong."""
    if isinstance(item, Node):
        yield from ((_Tie(one.union, item, one), one.union, -1) for one in item.descents)
        yield from ((_Tie(union, item, None), union, 0) for union in item.unions)
    else:
        yield from ((_Tie(item, node, None), node, 0) for node in item.partners)
        yield from ((_Tie(item, one.child, one), one.child, 1) for one in item.descents)


def _pull(item: Item) -> int:
    """How many lines are shortened by moving it down a row."""
    return len(item.descents) if isinstance(item, Union) else -len(item.descents)


def _apply(moves: dict[Item, int]) -> None:
    for item, row in moves.items():
        item.row = row


def _reserve_passages(graph: Graph) -> None:
    """A long line gets a place of its own in each row that it passes."""
    for union in graph.unions:  # which grows, until every step is of one row
        for descent in union.descents:
            if (child := descent.child).row > union.row + 1:
                passage = graph.add(None, union.row + 1)
                onward = Descent(graph.unite(union.family, [passage], passage.row), child)
                onward.adopted, onward.doubtful = descent.adopted, descent.doubtful
                move(descent, passage)
                attach(onward)
                child.descents.sort(key=lambda one: one.adopted)
