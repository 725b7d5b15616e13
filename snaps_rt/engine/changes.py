"""The net effect of one command on who holds which mention, as it is recorded and totalled."""

from zlib import crc32

from snaps_rt.engine.rows import Cause, ChangeRecord, Move, Totals
from snaps_rt.store.table import pack


def flows(moves: list[Move]) -> set[tuple[int, int]]:
    """(person before, person after), for any two that share a mention.

    A new mention comes from minus its own number, and a withdrawn one goes to 0.
    """
    moved = {move[0] for move in moves}
    found: set[tuple[int, int]] = set()
    for mention, before, after, _, _ in moves:
        found.add((before or -mention, after))
        # A person's id is one of their mentions, so if that has not moved they live on.
        if after and after not in moved:
            found.add((after, after))
        if before and before not in moved:
            found.add((before, before))
    return found


def record_change(totals: Totals, cause: Cause, moves: list[Move]) -> ChangeRecord:
    """The next record of the feed. The totals take it in."""
    held = [flow for flow in flows(moves) if flow[1]]
    merges = len(held) - len({after for _, after in held})
    splits = len(held) - len({before for before, _ in held})
    checksum = crc32(pack((cause, moves)), totals.checksum)
    mentions = people = 0
    for mention, before, after, _, _ in moves:
        mentions += (after > 0) - (before > 0)
        people += (after == mention) - (before == mention)
    totals.merges += merges
    totals.splits += splits
    totals.mentions += mentions
    totals.people += people
    totals.checksum = checksum
    return ChangeRecord(cause, moves, merges, splits, checksum)
