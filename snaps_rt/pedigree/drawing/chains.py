"""Seats partners side by side. A third and a fourth are reached by an arch over those between."""

from typing import Final

from snaps_rt.pedigree.drawing.nodes import Chain, Graph, Node, Union

PARENT_OFFSETS: Final = (0, 7, -7)  # where lines from birth and adoptive parents meet a symbol


def chain_partners(graph: Graph) -> dict[Node, Chain]:
    _repeat_the_crowded(graph)
    seating = _Seating(graph.nodes)
    for union in _couples_by_depth(graph.unions):
        while not seating.join(union):
            busiest = max(union.partners, key=seating.crowding)
            again = graph.repeat_partner(union, busiest)
            seating.chains[again] = [again]
    return seating.chains


def _couples_by_depth(unions: list[Union]) -> list[Union]:
    """So each brings one new person to a chain, whose own partners are seated next, beside them."""
    couples: dict[Union, None] = {}
    stack = unions[::-1]
    while stack:
        union = stack.pop()
        if len(union.partners) == 2 and union not in couples:
            seated_first = sorted(
                union.partners, key=lambda one: couples.keys().isdisjoint(one.unions)
            )
            couples[union] = None
            stack += [other for partner in seated_first for other in reversed(partner.unions)]
    return list(couples)


def _repeat_the_crowded(graph: Graph) -> None:
    """A symbol has room for three lines from above, and for one straight down."""
    for node in list(graph.nodes):
        for descent in node.descents[len(PARENT_OFFSETS) :]:
            graph.repeat_child(descent)
        for union in [one for one in node.unions if len(one.partners) == 1][1:]:
            graph.repeat_partner(union, node)


class _Seating:
    def __init__(self, nodes: list[Node]) -> None:
        self.chains = {node: [node] for node in nodes}

    def join(self, union: Union) -> bool:
        one, other = union.partners
        if self.chains[one] is self.chains[other]:
            return False
        for host, guest in ((one, other), (other, one)):
            if self._is_outermost(guest) and self._face_right(host):
                union.partners = [host, guest]
                union.arched = self.chains[host][-1] is not host
                self._append(self.chains[host], guest)
                return True
        return False

    def crowding(self, node: Node) -> tuple[bool, int]:
        return len(self.chains[node]) > 1, len(node.unions)

    def _is_outermost(self, node: Node) -> bool:
        return node in (self.chains[node][0], self.chains[node][-1])

    def _face_right(self, host: Node) -> bool:
        """Turns the host's chain so that a line can leave them to the right, if one can."""
        chain = self.chains[host]
        seat = chain.index(host)
        guests = [one.partners[1] for one in host.unions if one.arched and one.partners[0] is host]
        taken = {chain.index(guest) > seat for guest in guests}
        passed = {True: len(chain) - 1 - seat, False: seat}
        free = [rightwards for rightwards in passed if rightwards not in taken]
        if free and not min(free, key=passed.__getitem__):
            chain.reverse()
        return bool(free)

    def _append(self, chain: Chain, guest: Node) -> None:
        joining = self.chains[guest]
        chain += joining if joining[0] is guest else reversed(joining)
        for node in joining:
            self.chains[node] = chain
