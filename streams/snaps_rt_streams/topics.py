"""The topics of one collection: their names, and creating those that are missing."""

import asyncio
from dataclasses import dataclass
from typing import Final

from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import TopicAlreadyExistsError, for_code

from snaps_rt.certificates.schema import ROLES
from snaps_rt.errors import SnapsError
from snaps_rt_streams.broker import LARGEST_MESSAGE, Broker

INPUT_PARTITIONS: Final = 4
_KEEP_FOR_EVER: Final = {"cleanup.policy": "delete", "retention.ms": "-1", "retention.bytes": "-1"}


@dataclass(frozen=True)
class Topics:
    prefix: str

    def input(self, kind: str) -> str:
        return f"{self.prefix}.{kind}s"

    @property
    def inputs(self) -> list[str]:
        return [self.input(kind) for kind in ROLES]

    @property
    def journal(self) -> str:
        return f"{self.prefix}.journal"

    @property
    def receipts(self) -> str:
        return f"{self.prefix}.receipts"

    @property
    def rejected(self) -> str:
        return f"{self.prefix}.rejected"

    @property
    def changes(self) -> str:
        return f"{self.prefix}.changes"

    @property
    def rates(self) -> str:
        return f"{self.prefix}.rates"

    @property
    def intake_group(self) -> str:
        return f"{self.prefix}.intake"

    @property
    def ordered(self) -> list[str]:
        return [self.journal, self.changes]

    @property
    def all(self) -> list[str]:
        return [*self.inputs, *self.ordered, self.receipts, self.rejected, self.rates]


async def create_missing(broker: Broker, topics: Topics) -> dict[str, int]:
    """Return the number of partitions of each topic. One that an operator made is left as it is."""
    async with broker.admin() as admin:
        present = await broker.ask(admin.list_topics())
        if missing := [name for name in topics.all if name not in present]:
            cluster = await broker.ask(admin.describe_cluster())
            copies = min(3, len(cluster["brokers"]))
            await broker.ask(_create(admin, [_layout(topics, name, copies) for name in missing]))
        partitions = await broker.ask(_partitions_once_led(admin, topics.all))
    for name in topics.ordered:
        if partitions[name] != 1:
            raise SnapsError(
                f"{name} has {partitions[name]} partitions; "
                "it is one ordered list, and must have one"
            )
    return partitions


async def partitions_of(broker: Broker, name: str) -> int:
    """0 if there is no such topic."""
    async with broker.admin() as admin:
        if name not in await broker.ask(admin.list_topics()):
            return 0
        return (await broker.ask(_partitions_once_led(admin, [name])))[name]


def _layout(topics: Topics, name: str, copies: int) -> NewTopic:
    settings = {"min.insync.replicas": str(max(1, copies - 1))}
    if name in topics.ordered:
        settings |= _KEEP_FOR_EVER
    if name == topics.changes:
        settings["max.message.bytes"] = str(LARGEST_MESSAGE)
    partitions = INPUT_PARTITIONS if name in topics.inputs else 1
    return NewTopic(name, partitions, copies, topic_configs=settings)


async def _create(admin: AIOKafkaAdminClient, layouts: list[NewTopic]) -> None:
    answer = await admin.create_topics(layouts)
    for name, code, *explanation in answer.topic_errors:
        if code not in (0, TopicAlreadyExistsError.errno):  # another process may have been first
            reason = explanation[0] if any(explanation) else for_code(code).__name__
            raise SnapsError(f"cannot create the topic {name}: {reason}")


async def _partitions_once_led(admin: AIOKafkaAdminClient, names: list[str]) -> dict[str, int]:
    """A new topic takes a moment to get its leaders."""
    while True:
        described = await admin.describe_topics(names)
        partitions = {topic["topic"]: topic["partitions"] for topic in described}
        if all(each and all(part["leader"] >= 0 for part in each) for each in partitions.values()):
            return {name: len(each) for name, each in partitions.items()}
        await asyncio.sleep(0.05)
