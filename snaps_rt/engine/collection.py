"""Every table of one store, as the resolver and the readers both see it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final, Self

from snaps_rt.certificates.entry import Entry
from snaps_rt.certificates.register import Register
from snaps_rt.certificates.schema import Certificate
from snaps_rt.commands import Command, Settings, decode_command
from snaps_rt.engine.answers import Hit
from snaps_rt.engine.case_files import CaseFiles
from snaps_rt.engine.doubts import DoubtFiles
from snaps_rt.engine.holdings import Holdings
from snaps_rt.engine.rows import ChangeRecord, Totals
from snaps_rt.engine.runners_up import RunnersUp
from snaps_rt.linking.gazetteer import Point, decode_points
from snaps_rt.linking.judgements import Rulings
from snaps_rt.linking.learning import Model
from snaps_rt.linking.people import CACHED_FOR_LINKING, CACHED_FOR_READING, People
from snaps_rt.linking.person import Person, decode_person
from snaps_rt.linking.vocabulary import Vocabulary
from snaps_rt.pedigree.coverage import Covered
from snaps_rt.search.index import SearchIndex
from snaps_rt.store import keys
from snaps_rt.store.database import Database
from snaps_rt.store.memo import Memo
from snaps_rt.store.table import Table, Tables, unpacker

_decode_entry: Final = unpacker(Entry)


class Collection:
    """Open it directly to read, even while another process writes; `Resolver` opens it to write."""

    def __init__(self, folder: Path, *, writable: bool = False, cache_scale: float = 1.0) -> None:
        self.database = Database(folder, writable=writable)
        self.tables = Tables(self.database.read, cache_scale)
        self.register = Register(self.tables)
        self.vocabulary = Vocabulary(self.tables)
        self.people = People(self.tables, CACHED_FOR_LINKING if writable else CACHED_FOR_READING)
        self.rulings = Rulings(self.tables)
        self.doubts = DoubtFiles(self.tables, self.people)
        self.runners_up = RunnersUp(self.tables, self.people)
        self.model = Model(self.tables)
        self.search = SearchIndex(self.tables, self.people, self.vocabulary)
        self.cases = CaseFiles(self.tables, self.register)
        self.holdings = Holdings(self.tables, self.vocabulary.places)
        self.changes: Table[ChangeRecord] = self.tables.open(
            keys.CHANGES, 0, unpacker(ChangeRecord)
        )
        self.totals_table: Table[Totals] = self.tables.open(keys.TOTALS, 2, unpacker(Totals))
        self.settings_table: Table[Settings] = self.tables.open(
            keys.SETTINGS, 2, unpacker(Settings)
        )
        # Far lighter to keep than the rows that they come from. Hits are by the mention matched.
        self.hits: Memo[Hit] = Memo(self.tables, 10_000)
        self.coverage: Memo[list[Covered]] = Memo(self.tables, 1)

    @property
    def settings(self) -> Settings:
        return self.settings_table.get(0) or Settings()

    @property
    def totals(self) -> Totals:
        return self.totals_table.get(0) or Totals()

    @property
    def offset(self) -> int | None:
        """Where to go on reading the journal; None for a store that has followed none."""
        stored = self.database.read(keys.OFFSET)
        return None if stored is None else int(stored)

    def stored(self, certificate_id: str) -> Certificate | None:
        """Its latest revision, which may be a retraction. Only when no change is waiting."""
        self.tables.trim()
        entry = self.register.entry(certificate_id)
        return self.register.certificate(entry.history[-1]) if entry else None

    def refresh(self) -> None:
        """See the latest commit. Between refreshes a reader's view does not change."""
        self.database.catch_up()
        self.tables.forget()

    def persons(self) -> Iterator[Person]:
        """Everyone, by id, without filling the cache."""
        return (decode_person(row) for _, row in self.database.scan(keys.PERSONS))

    def entries(self) -> Iterator[tuple[str, Entry]]:
        """Every certificate id, retracted ones too, in the order of their UTF-8 bytes."""
        return ((key.decode(), _decode_entry(row)) for key, row in self.database.scan(keys.ENTRIES))

    def gazetteer_entries(self) -> Iterator[tuple[str, list[Point]]]:
        rows = self.database.scan(self.vocabulary.gazetteer.rows)
        return ((key.decode(), decode_points(row)) for key, row in rows)

    def commands(self, after: int = 0) -> Iterator[tuple[int, Command]]:
        for key, row in self.database.scan(keys.COMMANDS, (after + 1).to_bytes(8, "big")):
            yield int.from_bytes(key, "big"), decode_command(row)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()
