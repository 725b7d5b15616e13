"""`snaps-rt intake`: one more Faust worker."""

from collections.abc import Callable

import click

from snaps_rt.cli.service_options import kafka_option, topic_prefix_option


@click.command("intake")
@kafka_option("The Kafka that `serve` uses.", required=True)
@topic_prefix_option
def command(kafka: str, topic_prefix: str) -> None:
    """Check certificates from Kafka and forward them to the journal.

    `serve --kafka` runs one such worker itself; these share its work. They keep no state.
    """
    from snaps_rt_api.processes.running import run_until_signalled

    def announce() -> None:
        click.echo(f"Forwarding certificates to {topic_prefix}.journal")

    run_until_signalled(take_in(kafka, topic_prefix, announce))


async def take_in(
    kafka: str, topic_prefix: str, on_start: Callable[[], None] = lambda: None
) -> None:
    from snaps_rt_streams.broker import Broker
    from snaps_rt_streams.intake import run_intake
    from snaps_rt_streams.topics import Topics

    await run_intake(Broker(kafka), Topics(topic_prefix), on_start)
