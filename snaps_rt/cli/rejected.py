"""`snaps-rt rejected`: the Kafka messages that were refused."""

import sys

import click

from snaps_rt.cli.kafka_options import Kafka, kafka_options


@click.command("rejected")
@kafka_options("The Kafka that `serve` uses.", required=True)
@click.option("--originals", is_flag=True, help="Only the messages, to mend and `send` again.")
def command(kafka: Kafka, originals: bool) -> None:
    """List the messages refused from the input topics, with the reasons, as JSON Lines."""
    import asyncio

    import msgspec
    from snaps_rt_streams.rejected import rejections

    from snaps_rt.certificates.files import one_line

    async def write() -> None:
        async for rejection in rejections(*kafka.connect()):
            if originals:
                text = rejection.original_base64 or (rejection.original or "").encode()
                line = one_line(text)
            else:
                line = msgspec.json.encode(rejection)
            sys.stdout.buffer.write(line + b"\n")

    asyncio.run(write())
