"""Doubtful decisions, kept to be made again when more is known."""

from typing import Final

from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.store import keys
from snaps_rt.store.queue import Queue
from snaps_rt.store.table import Tables

MOST_WAITING: Final = 8  # on one person


class SecondThoughts:
    """A thought is an agenda task. It waits on a person, and is queued when that person grows."""

    def __init__(self, tables: Tables, people: People, enabled: bool) -> None:
        self._people = people
        self._enabled = enabled
        self._woken = Queue(tables, keys.SECOND_THOUGHTS + b"w")
        self._unripe = Queue(tables, keys.SECOND_THOUGHTS + b"u")

    def wait_on(self, person: Person, task: int) -> None:
        if self._enabled and task not in person.waiting:
            person.waiting = [*person.waiting[1 - MOST_WAITING :], task]
            self._people.touch(person)

    def wake(self, person: Person) -> None:
        for task in person.waiting:
            self._woken.push(task)
        person.waiting = []

    def next_woken(self) -> int:
        return self._woken.pop()

    def await_counts(self, command: int) -> None:
        """Have this certificate read again once the store has doubled."""
        if self._enabled:
            self._unripe.push(command)

    def next_ripe(self, now: int) -> int:
        command = self._unripe.peek()
        return self._unripe.pop() if command and now >= 2 * command + 200 else 0
