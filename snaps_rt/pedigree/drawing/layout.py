"""From a pedigree to its geometry, one step a call."""

from collections import Counter
from typing import Final

from snaps_rt.pedigree.drawing import labels
from snaps_rt.pedigree.drawing.chains import chain_partners
from snaps_rt.pedigree.drawing.generations import assign_rows
from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH, MARGIN, NUMERALS_WIDTH, Layout, Symbol
from snaps_rt.pedigree.drawing.nodes import Node, graph_of
from snaps_rt.pedigree.drawing.ordering import order_rows
from snaps_rt.pedigree.drawing.routes import Router
from snaps_rt.pedigree.drawing.spacing import space_rows
from snaps_rt.pedigree.drawing.tracks import mark_hops
from snaps_rt.pedigree.views import Pedigree

_NUMERALS: Final = (
    *((1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC")),
    *((50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")),
)


def lay_out(pedigree: Pedigree) -> Layout:
    graph = graph_of(pedigree)
    assign_rows(graph)
    chained = order_rows(chain_partners(graph))
    space_rows(chained)
    width = _frame(graph.nodes)
    rows = [[node for chain in row for node in chain] for row in chained]
    symbols = _symbols(pedigree, rows)
    router = Router(symbols, top=0)
    generations = [(_roman(number), router.add_row(row)) for number, row in enumerate(rows, 1)]
    mark_hops(router.lines)
    return Layout(
        title=f"Pedigree of {pedigree.people[0].name}",
        symbols=list(symbols.values()),
        lines=router.lines,
        generations=generations,
        width=width,
        height=router.bottom + MARGIN,
        condition=pedigree.condition,
        truncated=pedigree.truncated,
        has_twins=router.has_twins,
    )


def _frame(nodes: list[Node]) -> int:
    """Moves everyone to just inside the left margin, and returns the width."""
    shift = NUMERALS_WIDTH + LABEL_WIDTH // 2 - min(node.x for node in nodes)
    for node in nodes:
        node.x += shift
    return int(max(node.x for node in nodes)) + LABEL_WIDTH // 2 + MARGIN


def _symbols(pedigree: Pedigree, rows: list[list[Node]]) -> dict[Node, Symbol]:
    numbers = _numbers(rows)
    people = {node: node.relative for row in rows for node in row if node.relative}
    appearances = Counter(relative.person for relative in people.values())
    notes = _step_notes(pedigree, numbers)
    return {
        node: Symbol(
            one.person,
            int(node.x),
            0,
            one.sex,
            numbers[one.person],
            labels.label(
                one, numbers[one.person], appearances[one.person], notes.get(one.person, [])
            ),
            labels.title(one),
            deceased=one.deceased or one.death is not None,
            affected=one.affected,
            proband=one.person == pedigree.person,
            adopted=any(descent.adopted for descent in node.descents),
            doubtful=any(descent.doubtful for descent in node.descents),
            repeated=appearances[one.person] > 1,
        )
        for node, one in people.items()
    }


def _numbers(rows: list[list[Node]]) -> dict[int, str]:
    """Someone who is repeated takes the number of their place among their siblings."""
    born = {node.relative.person for row in rows for node in row if node.relative and node.descents}
    numbers: dict[int, str] = {}
    for generation, row in enumerate(rows, 1):
        people = dict.fromkeys(
            node.relative.person
            for node in row
            if node.relative and (node.descents or node.relative.person not in born)
        )
        for place, person in enumerate([one for one in people if one not in numbers], 1):
            numbers[person] = f"{_roman(generation)}-{place}"
    return numbers


def _step_notes(pedigree: Pedigree, numbers: dict[int, str]) -> dict[int, list[str]]:
    """The notation has no line for a stepchild, and any line would be read as descent."""
    parents = {one.person: (one.father, one.mother) for one in pedigree.people}
    notes: dict[int, list[str]] = {}
    for family in pedigree.families:
        for child in family.stepchildren:
            steps = [numbers[one] for one in family.partners if one not in parents[child]]
            notes.setdefault(child, []).extend(f"stepchild of {number}" for number in steps)
    return notes


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _NUMERALS:
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
