"""Everyone in a collection, as GEDCOM or as a table, in memory that does not grow with it."""

from collections.abc import Iterator
from datetime import date
from typing import Final

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.queries import graph_of
from snaps_rt.pedigree.formats.gedcom import NOTES, Gedcom
from snaps_rt.pedigree.formats.gedcom_lines import Version
from snaps_rt.pedigree.formats.table import Cell, person_row
from snaps_rt.pedigree.graph import Graph
from snaps_rt.pedigree.households import Households

GEDCOM_NOTES: Final = (*NOTES, "A step-parent is an associate (ASSO), and no parent.")
TABLE_NOTES: Final = ("The table holds no marriages, and no adoptive or step parents.",)
BATCH: Final = 200  # people, after which all that was read for them is let go


def gedcom(collection: Collection, version: Version, today: date) -> Iterator[str]:
    """A family's record follows that of its first partner."""
    writer = Gedcom(version)
    yield writer.head(list(GEDCOM_NOTES), today)
    for graph, batch in _batches(collection):
        households = Households(graph, included=bool)
        for person in batch:
            particulars, headed = graph.particulars(person), households.headed_by(person)
            yield writer.person(particulars, households.childhood_of(person), headed)
            for family in headed:
                if family.partners[0] == person:
                    yield writer.family(family, particulars.sex)
    yield writer.tail()


def persons(collection: Collection) -> Iterator[list[Cell]]:
    """Rows under `PERSON_COLUMNS`, by id."""
    for graph, batch in _batches(collection):
        for person in batch:
            yield person_row(graph.particulars(person), *graph.parents(person))


def _batches(collection: Collection) -> Iterator[tuple[Graph, list[int]]]:
    batch: list[int] = []
    for person in collection.persons():
        batch.append(person.id)
        if len(batch) == BATCH:
            yield graph_of(collection), batch
            batch = []
    yield graph_of(collection), batch
