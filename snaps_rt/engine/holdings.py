"""How many current certificates there are of each place, kind and year.

Key: the place's lexicon code times the number of kinds, plus the kind. Row: a count for each year.
0 stands for no place, or no year.
"""

from collections.abc import Iterator
from datetime import date
from typing import Final

from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.schema import Certificate
from snaps_rt.certificates.words import fold
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import KINDS
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.table import Table, Tables, unpacker

_VAGUEST_DAYS: Final = 731  # a vaguer date would claim years that the store may not cover
_decode: Final = unpacker(dict[int, int])


class Holdings:
    def __init__(self, tables: Tables, places: Lexicon) -> None:
        self._places = places
        self._years: Table[dict[int, int]] = tables.open(keys.HOLDINGS, 6_000, _decode)

    def count(self, certificate: Certificate, step: int) -> None:
        """The linker must have read the certificate, so that its place has a code."""
        name = fold(str(certificate.place)) if certificate.place else ""
        place = self._places.code(name) if name else 0
        key, year = place * len(KINDS) + KINDS.index(certificate.kind), _year(certificate)
        years = self._years.get(key) or {}
        years[year] = years.get(year, 0) + step
        if years[year] <= 0:
            del years[year]
        if years:
            self._years.put(key, years)
        else:
            self._years.delete(key)


def held(database: Database) -> Iterator[tuple[int, str, dict[int, int]]]:
    """Each place and kind, with its counts by year, as last committed."""
    for key, row in database.scan(keys.HOLDINGS):
        place, kind = divmod(int.from_bytes(key, "big"), len(KINDS))
        yield place, KINDS[kind], _decode(row)


def _year(certificate: Certificate) -> int:
    written = certificate.date or certificate.registered
    when = read_date(str(written)) if written else None
    if when is None or not when.first or when.last - when.first > _VAGUEST_DAYS:
        return 0
    return date.fromordinal((when.first + when.last) // 2).year
