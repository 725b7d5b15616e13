"""Listing what the rejected topic holds."""

import logging
from collections.abc import AsyncIterator

import msgspec

from snaps_rt_streams.broker import Broker
from snaps_rt_streams.outcomes import Rejection
from snaps_rt_streams.reading import reading
from snaps_rt_streams.topics import Topics, partitions_of

log = logging.getLogger(__name__)


async def rejections(broker: Broker, topics: Topics) -> AsyncIterator[Rejection]:
    """Each input message once, though a restart may have had it rejected twice."""
    partitions = await partitions_of(broker, topics.rejected)
    if not partitions:
        log.warning("There is no topic %s. Check --topic-prefix.", topics.rejected)
    seen = set()
    for partition in range(partitions):
        async with reading(broker, topics.rejected, partition) as topic:
            async for message in topic.between(*await topic.bounds()):
                rejection = msgspec.json.decode(message.value, type=Rejection)
                if rejection.source not in seen:
                    seen.add(rejection.source)
                    yield rejection
