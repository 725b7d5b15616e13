"""Checking that a row of `search.pages.PagedSets` is where a query will look for it."""

from collections.abc import Callable

from snaps_rt.search.pages import COUNT_BYTES, FANOUT, LAST_SPAN, PAGE_RECORDS
from snaps_rt.store.table import Read


def records_in(row: bytes, width: int) -> list[bytes]:
    """A branch has none of its own."""
    starts = () if _is_branch(row) else range(0, len(row), width)
    return [row[start : start + width] for start in starts]


def is_well_placed(
    read: Read, key: bytes, row: bytes, width: int, path_of: Callable[[bytes], int]
) -> bool:
    set_key, node = key[:-4], int.from_bytes(key[-4:], "big")
    span = 1 << max(node.bit_length() - 1, 0)
    path = node - span

    def row_at(span: int, path: int) -> bytes:
        return read(set_key + (span + path % span).to_bytes(4, "big")) or b""

    if span > 1 and not _is_branch(row_at(max(span // FANOUT, 1), path)):
        return False
    if _is_branch(row):
        children = [row_at(span * FANOUT, child) for child in range(path, span * FANOUT, span)]
        return PAGE_RECORDS < _size(row, width) == sum(_size(each, width) for each in children)
    records = records_in(row, width)
    return (
        len(row) % width == 0
        and (0 < len(records) <= PAGE_RECORDS or span == LAST_SPAN)
        and records == sorted(records)
        and all(path_of(record) % span == path for record in records)
    )


def _is_branch(row: bytes) -> bool:
    return len(row) == COUNT_BYTES


def _size(row: bytes, width: int) -> int:
    return int.from_bytes(row, "big") if _is_branch(row) else len(row) // width
