"""Which places and years the store holds certificates of."""

from collections import Counter

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.holdings import held
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.pedigree.coverage import Covered

NO_PLACE = "(no place given)"


def coverage(collection: Collection) -> list[Covered]:
    """By place and kind.

    The years are 0 where no certificate has a date that can be read.
    """
    return collection.coverage.get(0, lambda: _gathered(collection))


def _gathered(collection: Collection) -> list[Covered]:
    collection.tables.trim()
    places = collection.vocabulary.places
    merged: dict[tuple[str, str], Counter[int]] = {}
    for place, kind, years in held(collection.database):
        name = place_name(places, place) if place else NO_PLACE
        merged.setdefault((name, kind), Counter()).update(years)
    return [_covered(place, kind, years) for (place, kind), years in sorted(merged.items())]


def place_name(places: Lexicon, code: int) -> str:
    """A misspelt place goes by the name of the one it is taken for."""
    return places.word(places.word(code).standards[0]).text.title()


def _covered(place: str, kind: str, years: Counter[int]) -> Covered:
    known = [year for year in years if year] or [0]
    return Covered(place, kind, min(known), max(known), years.total())
