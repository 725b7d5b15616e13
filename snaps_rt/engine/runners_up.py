"""For a mention that had a choice, the candidate that came second."""

from typing import Final

from snaps_rt.linking.declined import Declined
from snaps_rt.linking.link import Link
from snaps_rt.linking.people import People
from snaps_rt.store import keys
from snaps_rt.store.table import Table, Tables, unpacker

# The link's right end and score; the loser's mention, the command of its text, and its score.
Contest = tuple[int, int, int, int, int]

decode_contest: Final = unpacker(Contest)


class RunnersUp:
    """A row is written without being read, so a reader checks that it still applies."""

    def __init__(self, tables: Tables, people: People) -> None:
        self._people = people
        self._rows: Table[Contest] = tables.open(keys.RUNNERS_UP, 0, decode_contest)

    def settle(self, declined: Declined) -> None:
        people = self._people
        for link, loser, score in declined.runners_up:
            if people.owner(loser) != people.owner(link.left):
                text = people.mention(loser).certificate
                self._rows.put(link.left, (link.right, link.score, loser, text, score))

    def withdraw(self, number: int) -> None:
        self._rows.delete(number)

    def to(self, link: Link) -> tuple[int, int] | None:
        """The mention that lost to this link, and its score, if it is still somebody else."""
        row, people = self._rows.get(link.left), self._people
        if row is None:
            return None
        winner, winning_score, loser, text, score = row
        if (winner, winning_score) != (link.right, link.score):
            return None
        owner = people.owner(loser)
        if owner <= 0 or owner == people.owner(link.left):
            return None
        return (loser, score) if people.mention(loser).certificate == text else None
