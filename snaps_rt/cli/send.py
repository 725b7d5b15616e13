"""`snaps-rt send`: push files to a running service."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

import click

from snaps_rt.cli.kafka_options import Kafka, kafka_options
from snaps_rt.cli.load_options import Load, load_options
from snaps_rt.cli.options import first_given, token_option, url_option

if TYPE_CHECKING:
    from snaps_rt_api.client import Client

    from snaps_rt.certificates.files import Piece
    from snaps_rt.cli.progress import Report
    from snaps_rt.commands import Receipt

BATCH_SIZE: Final = 4_000

# Takes batches of certificates, and gives each batch's receipts in turn; None if there is none yet.
Deliver = Callable[[Iterable[list[bytes]]], Iterator[Sequence["Receipt | None"]]]


@click.command("send")
@url_option
@token_option
@kafka_options("Produce to the input topics on this Kafka instead.")
@click.option(
    "--wait",
    type=click.FloatRange(min=0),
    default=15,
    show_default=True,
    metavar="SECONDS",
    help="With --kafka, stop waiting for receipts once none has come for this long.",
)
@load_options
def command(
    url: str | None, token: str | None, kafka: Kafka | None, wait: float, load: Load
) -> None:
    """Send the certificates in files to a running service.

    FILE is as for `ingest`. Sending a file again changes nothing, so after a failure just repeat.
    """
    if first_given(url=url, kafka=kafka) == "kafka" and kafka:
        _send_to_kafka(kafka, wait, load)
        return
    from snaps_rt_api.client import Client

    client = Client(url or "", token, dry_run=load.dry_run)
    if load.update and load.source:
        _update(client, load.source, load)
    else:
        _send(load, client.deliver)


def _send_to_kafka(kafka: Kafka, wait: float, load: Load) -> None:
    from snaps_rt_streams import sender

    if load.update or load.dry_run:
        raise click.UsageError("--update and --dry-run look at the store, so they need --url.")
    unconfirmed = _send(load, partial(sender.deliver, *kafka.connect(), patience=wait))
    if unconfirmed and wait:
        click.echo(
            f"{unconfirmed:,} are safe in Kafka, but have no receipt yet. "
            f"Is `snaps-rt serve --kafka` running, with the topic prefix {kafka.topic_prefix}?",
            err=True,
        )


def _update(client: Client, source: str, load: Load) -> None:
    """In one request, since what it lacks is retracted."""
    from snaps_rt.cli import alterations

    load.inputs.reader.id_prefix = ""  # the service adds it
    with load.report as report:
        read = [piece for batch in load.inputs.batches(BATCH_SIZE) for piece in batch]
        pieces = _certificates_among(read, report)
        if not pieces:
            return
        is_partial = len(pieces) < len(read) or load.inputs.reader.findings.partial
        outcome = client.update(source, [piece.text for piece in pieces], is_partial=is_partial)
        report.record(pieces, outcome.results)
    load.report.record_failures(outcome.not_retracted)
    alterations.show(outcome.alterations, is_partial=outcome.partial)


def _send(load: Load, deliver: Deliver) -> int:
    """Return how many were sent and have no receipt."""
    in_flight: deque[list[Piece]] = deque()

    def batches() -> Iterator[list[bytes]]:
        for batch in load.inputs.batches(BATCH_SIZE):
            in_flight.append(_certificates_among(batch, load.report))
            yield [piece.text for piece in in_flight[-1]]

    unconfirmed = 0
    with load.report as report:
        for receipts in deliver(batches()):
            pairs = list(zip(in_flight.popleft(), receipts, strict=True))
            report.record([piece for piece, receipt in pairs if receipt], filter(None, receipts))
            silent = [piece for piece, receipt in pairs if not receipt]
            report.record(silent, None)
            unconfirmed += len(silent)
    return unconfirmed


def _certificates_among(batch: list[Piece], report: Report) -> list[Piece]:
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
