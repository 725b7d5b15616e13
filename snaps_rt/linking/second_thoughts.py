"""Doubtful decisions, kept to be made again when more is known."""

from typing import Final

from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.store import keys
from snaps_rt.store.queue import Queue
from snaps_rt.store.table import Tables

MOST_WAITING: Final = 8  # on one person
WELL_KNOWN: Final = 100  # mentions, beyond which more will change nothing


class SecondThoughts:
    """A thought is an agenda task. It waits on a person until they have grown by half.

    An entry of `Person.waiting` is the task, followed by a byte for the size that will wake it.
    """

    def __init__(self, tables: Tables, people: People, enabled: bool) -> None:
        self._people = people
        self._enabled = enabled
        self._doubts: dict[tuple[int, int], int] = {}  # (mention, task) -> its person's size then
        self._strains: list[int] = []
        self._grown: list[int] = []
        self._woken = Queue(tables, keys.SECOND_THOUGHTS + b"w")
        self._unripe = Queue(tables, keys.SECOND_THOUGHTS + b"u")

    def wait_on(self, number: int, task: int) -> None:
        """Have the task done again when the person who holds this mention has grown."""
        if self._enabled:
            self._doubts[number, task] = len(self._people.holder(number).mentions)

    def strained(self, task: int) -> None:
        self._strains.append(task)

    def grown(self, number: int) -> None:
        self._grown.append(number)

    def settle(self, is_news: bool) -> None:
        """Call it once the agenda is empty, so that a cut which is made good counts as no growth.

        Only news from a certificate wakes anything. Second thoughts could wake each other for ever.
        """
        if is_news:
            for task in self._strains:
                self._woken.push(task)
            for number in self._grown:
                self._wake(self._people.holder(number))
        for (number, task), size in self._doubts.items():
            person = self._people.holder(number)
            if is_news and 2 * len(person.mentions) > 3 * size:
                self._woken.push(task)
            else:
                self._wait(person, task)
        self.forget()

    def forget(self) -> None:
        self._doubts.clear()
        self._strains.clear()
        self._grown.clear()

    def _wait(self, person: Person, task: int) -> None:
        size = len(person.mentions)
        if size < WELL_KNOWN:
            others = [entry for entry in person.waiting if entry >> 8 != task]
            person.waiting = [*others[1 - MOST_WAITING :], task << 8 | size + 1 + size // 2]
            self._people.touch(person)

    def _wake(self, person: Person) -> None:
        still_waiting = []
        for entry in person.waiting:
            if len(person.mentions) >= entry & 255:
                self._woken.push(entry >> 8)
            else:
                still_waiting.append(entry)
        person.waiting = still_waiting

    def next_woken(self) -> int:
        return self._woken.pop()

    def await_counts(self, command: int, now: int) -> None:
        """Have this certificate read again once the store has doubled."""
        if self._enabled:
            self._unripe.push(now << 32 | command)

    def next_ripe(self, now: int) -> int:
        entry = self._unripe.peek()
        return self._unripe.pop() & 0xFFFFFFFF if entry and now >= 2 * (entry >> 32) + 200 else 0
