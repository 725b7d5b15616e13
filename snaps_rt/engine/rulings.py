"""The stored judgements, for review."""

from msgspec import Struct

from snaps_rt.commands import Judgement
from snaps_rt.engine.collection import Collection
from snaps_rt.linking.rows import Ruling
from snaps_rt.store import keys
from snaps_rt.store.table import unpacker


class Standing(Struct):
    judgement: Judgement
    suspended: str | None  # why, if a later correction has made it impossible


class Standings(Struct):
    judgements: list[Standing]


def rulings(collection: Collection) -> Standings:
    """Oldest first."""
    decode = unpacker(Ruling)
    stored = [decode(row) for _, row in collection.database.scan(keys.JUDGEMENTS)]
    stored.sort(key=lambda ruling: ruling.command)
    return Standings([Standing(each.judgement, each.suspended or None) for each in stored])
