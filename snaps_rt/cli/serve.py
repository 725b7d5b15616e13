"""`snaps-rt serve`: the service, on its own or on Kafka."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from snaps_rt.cli.intake import take_in
from snaps_rt.cli.options import data_option
from snaps_rt.cli.service_options import (
    kafka_option,
    port_option,
    refuse_prefix_without_kafka,
    topic_prefix_option,
)

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from snaps_rt_api.service import Service
    from snaps_rt_api.writing.committer import Committer
    from snaps_rt_api.writing.worker import Sequencer


@click.command("serve")
@data_option
@port_option
@click.option("--host", default="127.0.0.1", show_default=True, help="A loopback address.")
@kafka_option("Take certificates from this Kafka too, and keep the journal there.")
@topic_prefix_option
def command(folder: Path, port: int, host: str, kafka: str | None, topic_prefix: str) -> None:
    """Link certificates as they arrive, and answer queries over HTTP.

    The store is created if need be. Ctrl-C or SIGTERM stops it once open requests are answered.
    """
    from snaps_rt_api.loopback import listen
    from snaps_rt_api.processes.running import run_until_signalled
    from snaps_rt_api.service import serve

    refuse_prefix_without_kafka(kafka)
    with listen(host, port) as listener:
        if kafka is None:
            service = serve(folder, listener, _announce)
        else:
            journal = partial(_follow_journal, kafka, topic_prefix)
            chores = {"intake": partial(take_in, kafka, topic_prefix)}
            service = serve(folder, listener, _announce, journal, chores)
        run_until_signalled(service)


async def _announce(service: "Service") -> None:
    click.echo(f"Serving on {service.address}")


def _follow_journal(
    kafka: str, topic_prefix: str, committer: "Committer"
) -> "AbstractAsyncContextManager[Sequencer]":
    """Called in the resolver's process. The one that answers queries loads no Kafka client."""
    from snaps_rt_streams.broker import Broker
    from snaps_rt_streams.follower import following
    from snaps_rt_streams.topics import Topics

    return following(Broker(kafka), Topics(topic_prefix), committer)
