"""`snaps-rt intake`: one more Faust worker."""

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

    run_until_signalled(take_in(kafka, topic_prefix))


async def take_in(kafka: str, topic_prefix: str) -> None:
    from snaps_rt_streams.broker import Broker
    from snaps_rt_streams.intake import run_intake
    from snaps_rt_streams.topics import Topics

    await run_intake(Broker(kafka), Topics(topic_prefix))
