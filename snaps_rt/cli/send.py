"""`snaps-rt send`: push files to a running service."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

import click

from snaps_rt.cli.options import files_argument, verbose_option
from snaps_rt.cli.service_options import (
    kafka_option,
    refuse_prefix_without_kafka,
    topic_prefix_option,
)

if TYPE_CHECKING:
    from snaps_rt.certificates.files import Piece
    from snaps_rt.cli.inputs import Inputs
    from snaps_rt.cli.progress import Report
    from snaps_rt.commands import Receipt

BATCH_SIZE: Final = 4_000

# Takes batches of certificates, and gives each batch's receipts in turn; None if there is none yet.
Deliver = Callable[[Iterable[list[bytes]]], Iterator[Sequence["Receipt | None"]]]


@click.command("send")
@files_argument
@click.option("--url", metavar="URL", help="The service's address, such as http://127.0.0.1:8080.")
@kafka_option("Produce to the input topics on this Kafka instead.")
@topic_prefix_option
@click.option(
    "--wait",
    type=click.FloatRange(min=0),
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="With --kafka, stop waiting for receipts once none has come for this long.",
)
@verbose_option
def command(
    files: tuple[str, ...],
    url: str | None,
    kafka: str | None,
    topic_prefix: str,
    wait: float,
    verbose: bool,
) -> None:
    """Send the certificates in files to a running service.

    FILE is as for `ingest`. Sending a file again changes nothing, so after a failure just repeat.
    """
    from snaps_rt.cli.inputs import Inputs
    from snaps_rt.cli.progress import Report

    refuse_prefix_without_kafka(kafka)
    deliver = _carrier(url, kafka, topic_prefix, wait)
    inputs = Inputs(files)
    with Report(inputs, verbose=verbose) as report:
        unconfirmed = _send(inputs, deliver, report)
    if unconfirmed and wait:
        click.echo(
            f"{unconfirmed:,} are safe in Kafka, but have no receipt yet. "
            f"Is `snaps-rt serve --kafka` running, with the topic prefix {topic_prefix}?",
            err=True,
        )
    raise SystemExit(report.exit_code)


def _carrier(url: str | None, kafka: str | None, topic_prefix: str, wait: float) -> Deliver:
    if url and not kafka:
        from snaps_rt_api import client

        return partial(client.deliver, url)
    if kafka and not url:
        from snaps_rt_streams import sender
        from snaps_rt_streams.broker import Broker
        from snaps_rt_streams.topics import Topics

        return partial(sender.deliver, Broker(kafka), Topics(topic_prefix), patience=wait)
    raise click.UsageError("Give either --url or --kafka.")


def _send(inputs: "Inputs", deliver: Deliver, report: "Report") -> int:
    """Return how many were sent and have no receipt."""
    in_flight: deque[list[Piece]] = deque()

    def batches() -> Iterator[list[bytes]]:
        for batch in inputs.batches(BATCH_SIZE):
            in_flight.append(_certificates_among(batch, report))
            yield [piece.text for piece in in_flight[-1]]

    unconfirmed = 0
    for receipts in deliver(batches()):
        pairs = list(zip(in_flight.popleft(), receipts, strict=True))
        report.record([piece for piece, receipt in pairs if receipt], filter(None, receipts))
        silent = [piece for piece, receipt in pairs if not receipt]
        report.record(silent, None)
        unconfirmed += len(silent)
    return unconfirmed


def _certificates_among(batch: list["Piece"], report: "Report") -> list["Piece"]:
    """The rest are reported here, where their file and line are known, and go no further."""
    from snaps_rt_streams.screening import screen

    certificates = []
    for piece in batch:
        if piece.problem:
            report.record([piece], [])
        elif refusal := screen(piece.text):
            report.record([piece], [refusal])
        else:
            certificates.append(piece)
    return certificates
