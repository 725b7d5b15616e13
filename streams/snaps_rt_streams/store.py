"""What following a journal needs of the store."""

from collections.abc import Sequence
from typing import Protocol

from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.workload import Following


class Store(Protocol):
    @property
    def collection(self) -> Collection: ...

    @property
    def batch_size(self) -> int:
        """The most commands to put in the next commit."""

    async def apply(self, commands: Sequence[Command], offset: int | None = None) -> list[Receipt]:
        """Commit the commands' effects and the journal offset together, and durably."""

    def report(self, standing: Following) -> None: ...
