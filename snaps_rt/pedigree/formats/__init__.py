"""Every form in which a pedigree is given out."""

from collections.abc import Sequence
from datetime import date

import msgspec

from snaps_rt.pedigree.coverage import Covered
from snaps_rt.pedigree.drawing import draw
from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.formats.canrisk import as_canrisk
from snaps_rt.pedigree.formats.gedcom import as_gedcom
from snaps_rt.pedigree.formats.ped import as_ped
from snaps_rt.pedigree.formats.rendered import MEDIA_TYPES, Rendered
from snaps_rt.pedigree.formats.table import as_csv
from snaps_rt.pedigree.report import report
from snaps_rt.pedigree.text import as_text
from snaps_rt.pedigree.views import Format, Pedigree

__all__ = ["MEDIA_TYPES", "Format", "Rendered", "render"]


def render(
    pedigree: Pedigree, form: Format, *, coverage: Sequence[Covered] = (), today: date | None = None
) -> Rendered:
    """Only a report needs `coverage`."""
    text, remarks = _written(pedigree, form, coverage, today or date.today())
    return Rendered.of(form, text, [*notes.truncation(pedigree), *remarks])


def _written(
    pedigree: Pedigree, form: Format, coverage: Sequence[Covered], today: date
) -> tuple[str, list[str]]:
    match form:
        case "json":
            return msgspec.json.encode(pedigree).decode(), []
        case "text":
            return as_text(pedigree), []
        case "svg":
            return draw(pedigree), []
        case "report":
            return report(pedigree, list(coverage), today), []
        case "gedcom" | "gedcom7":
            return as_gedcom(pedigree, "5.5.1" if form == "gedcom" else "7.0", today)
        case "ped":
            return as_ped(pedigree)
        case "canrisk":
            return as_canrisk(pedigree, today)
        case "csv":
            return as_csv(pedigree)
