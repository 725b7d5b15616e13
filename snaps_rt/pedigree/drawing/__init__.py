"""A pedigree in standard clinical notation: `layout` finds the geometry, and `svg` writes it."""

from snaps_rt.pedigree.drawing.layout import lay_out
from snaps_rt.pedigree.drawing.svg import as_svg
from snaps_rt.pedigree.views import Pedigree

__all__ = ["draw"]


def draw(pedigree: Pedigree) -> str:
    return as_svg(lay_out(pedigree))
