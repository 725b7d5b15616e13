"""The net effect of one command on who holds which mention."""

from snaps_rt.engine.rows import ChangeRecord
from snaps_rt.linking.people import People


def net_change(people: People) -> ChangeRecord:
    """Sum up the moves made since the last call."""
    moved, people.moved = people.moved, {}
    moves = []
    flows: set[tuple[int, int]] = set()  # (person before, person after), for any shared mention
    for number, before in moved.items():
        after = max(people.owner(number), 0)
        if after != before:
            moves.append((number, before, after))
        if after:
            flows.add((before or -number, after))
            if after not in moved:
                flows.add((after, after))
        if before and before not in moved:
            flows.add((before, before))
    merges = len(flows) - len({after for _, after in flows})
    splits = len(flows) - len({before for before, _ in flows})
    return ChangeRecord(moves, merges, splits)
