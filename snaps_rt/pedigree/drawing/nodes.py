"""The working graph, which each step of the layout fills in a little further."""

from dataclasses import dataclass, field

from snaps_rt.pedigree.views import Pedigree, Relative


@dataclass(slots=True, eq=False)
class Node:
    """A place in a row: for a person, or else for a line of descent that passes through."""

    relative: Relative | None
    row: int = 0
    x: float = 0  # a rank while the rows are ordered, and then pixels
    descents: list[Descent] = field(default_factory=list)  # from birth parents first
    unions: list[Union] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Union:
    family: int
    partners: list[Node]
    related: bool = False
    row: int = 0
    descents: list[Descent] = field(default_factory=list)  # eldest first
    arched: bool = False  # the first partner's line passes over others to reach the second


@dataclass(slots=True, eq=False)
class Descent:
    union: Union
    child: Node
    birth_order: int = 0
    twin_group: int | None = None
    adopted: bool = False
    doubtful: bool = False


Chain = list[Node]  # people joined as partners, who stay side by side
Row = list[Chain]


@dataclass(slots=True)
class Graph:
    nodes: list[Node]  # the proband first
    unions: list[Union]

    def add(self, relative: Relative | None, row: int) -> Node:
        self.nodes.append(Node(relative, row))
        return self.nodes[-1]

    def unite(self, family: int, partners: list[Node], row: int = 0) -> Union:
        union = Union(family, partners, row=row)
        self.unions.append(union)
        for partner in partners:
            partner.unions.append(union)
        return union

    def repeat_partner(self, union: Union, partner: Node) -> Node:
        again = self.add(partner.relative, union.row)
        partner.unions.remove(union)
        again.unions.append(union)
        union.partners[union.partners.index(partner)] = again
        return again

    def repeat_child(self, descent: Descent) -> None:
        move(descent, self.add(descent.child.relative, descent.union.row + 1))


def graph_of(pedigree: Pedigree) -> Graph:
    graph = Graph([], [])
    nodes = {one.person: graph.add(one, -one.generation) for one in pedigree.people}
    for index, family in enumerate(pedigree.families):
        partners = [nodes[person] for person in dict.fromkeys(family.partners)]
        children = [nodes[person] for person in family.children + family.adopted]
        if len(partners) < (1 if children else 2):
            continue
        union = graph.unite(index, partners)
        union.related = family.related
        for order, child in enumerate(children):
            assert child.relative
            descent = Descent(union, child, order, child.relative.twin_group)
            descent.adopted = order >= len(family.children)
            descent.doubtful = child.relative.person in family.doubtful
            attach(descent)
    for node in graph.nodes:
        node.descents.sort(key=lambda descent: descent.adopted)
    return graph


def attach(descent: Descent) -> None:
    descent.union.descents.append(descent)
    descent.child.descents.append(descent)


def move(descent: Descent, child: Node) -> None:
    descent.child.descents.remove(descent)
    descent.child = child
    child.descents.append(descent)
