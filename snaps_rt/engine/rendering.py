"""A pedigree as a file, with whatever else its format needs of the collection."""

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.coverage import coverage
from snaps_rt.pedigree.formats import Format, Rendered, render
from snaps_rt.pedigree.views import Pedigree


def rendered(collection: Collection, pedigree: Pedigree, form: Format) -> Rendered:
    return render(pedigree, form, coverage=coverage(collection) if form == "report" else ())
