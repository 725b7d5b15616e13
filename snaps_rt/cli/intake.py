"""`snaps-rt intake`: one more Faust worker."""

from collections.abc import Callable

import click

from snaps_rt.cli.kafka_options import Kafka, kafka_options


@click.command("intake")
@kafka_options("The Kafka that `serve` uses.", required=True)
def command(kafka: Kafka) -> None:
    """Check certificates from Kafka and forward them to the journal.

    `serve --kafka` runs one such worker itself; these share its work. They keep no state.
    """
    from snaps_rt_api.processes.running import run_until_signalled

    def announce() -> None:
        click.echo(f"Forwarding certificates to {kafka.topic_prefix}.journal")

    run_until_signalled(take_in(kafka, announce))


async def take_in(kafka: Kafka, on_start: Callable[[], None] = lambda: None) -> None:
    from snaps_rt_streams.intake import run_intake

    await run_intake(*kafka.connect(), on_start)
