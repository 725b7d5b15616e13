"""Every form in which a pedigree is given out."""

from datetime import date
from typing import Any, Literal

import msgspec

from snaps_rt.pedigree.formats.rendered import Rendered
from snaps_rt.pedigree.text import as_text
from snaps_rt.pedigree.views import Pedigree

__all__ = ["Format", "Rendered", "render"]

Format = Literal["json", "text"]


def render(
    pedigree: Pedigree, form: Format, *, coverage: Any = None, today: date | None = None
) -> Rendered:
    """Only a report needs `coverage`."""
    if form == "text":
        return Rendered(as_text(pedigree), "text/plain", ".txt", [])
    return Rendered(msgspec.json.encode(pedigree).decode(), "application/json", ".json", [])
