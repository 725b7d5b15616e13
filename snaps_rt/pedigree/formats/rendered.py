"""A pedigree as a file."""

from typing import Final, NamedTuple

from snaps_rt.pedigree.views import Format

_FILES: Final[dict[Format, tuple[str, str]]] = {
    "json": ("application/json", ".json"),
    "text": ("text/plain", ".txt"),
    "svg": ("image/svg+xml", ".svg"),
    "report": ("text/html", ".html"),
    "gedcom": ("text/x-gedcom", ".ged"),
    "gedcom7": ("text/vnd.familysearch.gedcom", ".ged"),
    "ped": ("text/plain", ".ped"),
    "canrisk": ("text/plain", ".canrisk"),
    "csv": ("text/csv", ".csv"),
}
MEDIA_TYPES: Final = tuple(dict.fromkeys(media_type for media_type, _ in _FILES.values()))


class Rendered(NamedTuple):
    text: str
    media_type: str
    suffix: str  # with its dot
    notes: list[str]  # what was dropped or had to be invented; each one line, with ids and no names

    @classmethod
    def of(cls, form: Format, text: str, notes: list[str]) -> Rendered:
        return cls(text, *_FILES[form], notes)
