"""`snaps-rt serve`: the service, on its own or on Kafka."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from snaps_rt.cli.intake import take_in
from snaps_rt.cli.kafka_options import Kafka, kafka_options
from snaps_rt.cli.options import EXISTING_FILE, data_option, port_option
from snaps_rt.cli.settings import setting

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from snaps_rt_api.service import Service
    from snaps_rt_api.writing.committer import Committer
    from snaps_rt_api.writing.worker import Sequencer


@click.command("serve")
@data_option
@port_option
@setting("host", default="127.0.0.1", show_default=True, help="Any but loopback needs --tokens.")
@setting("tokens", type=EXISTING_FILE, help="Require a token from this file; see `snaps-rt token`.")
@setting("tls-cert", type=EXISTING_FILE, help="Serve HTTPS with this PEM certificate chain.")
@setting("tls-key", type=EXISTING_FILE, help="Its key, if that is in another file.")
@kafka_options("Take certificates from this Kafka too, and keep the journal there.")
def command(
    folder: Path,
    port: int,
    host: str,
    tokens: Path | None,
    tls_cert: Path | None,
    tls_key: Path | None,
    kafka: Kafka | None,
) -> None:
    """Link certificates as they arrive, and answer queries over HTTP.

    The store is created if need be. Ctrl-C or SIGTERM stops it once open requests are answered.
    """
    from snaps_rt_api.access.door import open_door
    from snaps_rt_api.processes.running import run_until_signalled
    from snaps_rt_api.service import serve

    if tls_key and not tls_cert:
        raise click.UsageError("--tls-key needs --tls-cert.")
    with open_door(host, port, tokens, tls_cert, tls_key) as door:
        if kafka is None:
            service = serve(folder, door, _announce)
        else:
            chores = {"intake": partial(take_in, kafka), "rates agent": partial(_count, kafka)}
            service = serve(folder, door, _announce, partial(_follow_journal, kafka), chores)
        run_until_signalled(service)


async def _announce(service: Service) -> None:
    click.echo(f"Serving on {service.address}")


def _follow_journal(kafka: Kafka, committer: Committer) -> AbstractAsyncContextManager[Sequencer]:
    from snaps_rt_streams.follower import following

    return following(*kafka.connect(), committer)


async def _count(kafka: Kafka) -> None:
    os.nice(15)  # nobody waits for the rates, so they take the time that is left over
    from snaps_rt_streams.rates import run_rates

    await run_rates(*kafka.connect())
