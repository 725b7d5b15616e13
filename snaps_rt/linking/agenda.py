"""The work left in this command, surest kind first."""

from collections import deque
from typing import Final

from snaps_rt.linking.mention import NEWLYWED, Mention

# Kinds of task, in order of priority. Each is about one mention.
JUDGED: Final = 0
SURE_COUPLE: Final = 1  # bootstrapping: only beyond doubt, before anything rests on a guess
SIBLINGS: Final = 2
PARTNERS: Final = 3
COUPLE: Final = 4
NAMESAKES: Final = 5
REFINE: Final = 6  # only ever a second thought
KINDS: Final = 7


def task_of(kind: int, number: int) -> int:
    return number * KINDS + kind


class Agenda:
    """A task is on the agenda at most once."""

    def __init__(self) -> None:
        self._queues: list[deque[int]] = [deque() for _ in range(KINDS)]
        self._pending: set[int] = set()

    def add(self, kind: int, number: int) -> None:
        task = task_of(kind, number)
        if task not in self._pending:
            self._pending.add(task)
            self._queues[kind].append(task)

    def add_all(self, mention: Mention) -> None:
        """Look for this mention's person in every way."""
        if mention.same:
            self.add(JUDGED, mention.number)
        for position, partner in enumerate(mention.partners):
            self.add(SURE_COUPLE, mention.number if mention.is_anchor and not position else partner)
        if mention.part <= NEWLYWED and (mention.father or mention.mother):
            self.add(SIBLINGS, mention.number)
        self.add(NAMESAKES, mention.number)

    def take(self) -> int:
        """The next task, or 0 when there is none."""
        if self._pending:
            for queue in self._queues:
                if queue:
                    task = queue.popleft()
                    self._pending.remove(task)
                    return task
        return 0

    def clear(self) -> None:
        while self.take():
            pass
