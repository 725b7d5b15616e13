"""People as the rows of a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import Final

from snaps_rt.display import as_text, printable
from snaps_rt.pedigree.formats.notes import about
from snaps_rt.pedigree.views import Event, Particulars, Pedigree, Relative, WeakLink

Cell = str | int | float | None

PERSON_COLUMNS: Final = (
    *("person", "forename", "surname", "married_surnames", "sex", "father", "mother"),
    *("birth_year", "birth_event", "birth_date", "birth_place"),
    *("deceased", "death_event", "death_date", "death_place", "age_at_death", "cause_of_death"),
    *("alive_at", "diagnoses", "certificates"),
)
RELATIVE_COLUMNS: Final = (
    *("relation", "side", "degree", "generation", "affected", "twin_group", "added_by_hand"),
    *("weakest_link", "weakest_link_certificates", "death_link", "death_link_certificates"),
)


def as_csv(pedigree: Pedigree) -> tuple[str, list[str]]:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(PERSON_COLUMNS + RELATIVE_COLUMNS)
    for relative in pedigree.people:
        own = person_row(relative, relative.father, relative.mother)
        writer.writerow(own + _guarded(_standing(relative, pedigree.condition is not None)))
    impossible = [relative.person for relative in pedigree.people if relative.impossible]
    notes = about(impossible, "The dates rule out the tie to a parent")
    return output.getvalue(), ["The table holds no marriages.", *notes]


def person_row(person: Particulars, father: int | None, mother: int | None) -> list[Cell]:
    return _guarded(
        [
            *(person.person, person.forename, person.surname),
            *("; ".join(person.married_surnames), person.sex, father or None, mother or None),
            *(person.birth_year, *_event(person.birth)),
            *("yes" if person.deceased else None, *_event(person.death), person.age_at_death),
            person.death.cause_of_death if person.death else None,
            person.alive_at.isoformat() if person.alive_at else None,
            "; ".join(diagnosis.text for diagnosis in person.diagnoses),
            "; ".join(citation.certificate_id for citation in person.citations),
        ]
    )


def _standing(relative: Relative, has_condition: bool) -> list[Cell]:
    return [
        *(relative.relation, relative.side, relative.degree, relative.generation),
        "yes" if relative.affected else "not found" if has_condition else None,
        relative.twin_group,
        "yes" if relative.added_by_hand else None,
        *_link(relative.weakest_link),
        *_link(relative.death_link),
    ]


def _event(event: Event | None) -> tuple[Cell, Cell, Cell]:
    return (event.event or event.kind, event.date, event.place) if event else (None, None, None)


def _link(link: WeakLink | None) -> tuple[Cell, Cell]:
    return (link.probability, "; ".join(link.certificates)) if link else (None, None)


def _guarded(cells: Iterable[Cell]) -> list[Cell]:
    """Numbers are left alone, so that a negative id or generation stays a number."""
    return [as_text(printable(cell)) if isinstance(cell, str) else cell for cell in cells]
