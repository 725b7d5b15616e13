"""Checking the change feed by replaying it, which must arrive at the totals and the persons."""

from array import array
from collections.abc import Iterator
from typing import Final

from snaps_rt.engine.changes import record_change
from snaps_rt.engine.rows import ChangeRecord, Totals
from snaps_rt.engine.verify.survey import Survey
from snaps_rt.store import keys
from snaps_rt.store.table import unpacker

_TOTALLED: Final = ("commands", "mentions", "people", "merges", "splits")


def feed_faults(survey: Survey) -> Iterator[str]:
    replayed, holders, decode = Totals(), survey.by_mention(), unpacker(ChangeRecord)
    for key, row in survey.collection.database.scan(keys.CHANGES):
        replayed.commands += 1
        if int.from_bytes(key, "big") != replayed.commands:
            yield f"the feed lacks change {replayed.commands}"
            return  # all that follows rests on it
        if problem := _replay(survey, decode(row), replayed, holders):
            yield f"change {replayed.commands} {problem}"
            return
    counted = {name: getattr(replayed, name) for name in _TOTALLED}
    yield from survey.total_faults(counted, "the feed gives")
    if replayed.checksum != survey.totals.checksum:
        yield "the feed does not end at the checksum in the totals"
    for number, (told, holder) in enumerate(zip(holders, survey.holders, strict=True)):
        if told != holder:
            yield f"the feed gives mention {number} to {told}, but {holder} holds it"


def _replay(survey: Survey, record: ChangeRecord, totals: Totals, holders: array[int]) -> str:
    """What is wrong with the record, if anything."""
    expected = record_change(totals, record.cause, record.moves)
    if record.checksum != expected.checksum:
        return "breaks the chain of checksums"
    if record != expected:
        return "miscounts its merges or splits"
    for number, before, after, _, _ in record.moves:
        if not survey.is_issued(number) or holders[number] != before:
            return f"takes mention {number} from {before}, who did not hold it"
        holders[number] = after
    return ""
