"""`snaps-rt ingest`: link files straight into a store."""

from pathlib import Path
from typing import Final

import click

from snaps_rt.cli.options import data_option, files_argument, verbose_option
from snaps_rt.display import counted

BATCH_SIZE: Final = 4_000


@click.command("ingest")
@files_argument
@data_option
@verbose_option
def command(files: tuple[str, ...], folder: Path, verbose: bool) -> None:
    """Link the certificates in files, in the order given.

    A FILE holds JSON Lines, a JSON array or one JSON object, and may be gzipped. `-` is standard
    input. The store is created if need be, and loading a file again changes nothing.
    """
    from snaps_rt.cli.inputs import Inputs
    from snaps_rt.cli.progress import Report, texts
    from snaps_rt.commands import Submit
    from snaps_rt.engine.resolver import Resolver

    inputs = Inputs(files)
    with Resolver(folder) as resolver, Report(inputs, verbose=verbose) as report:
        for batch in inputs.batches(BATCH_SIZE):
            report.record(batch, resolver.apply([Submit(text) for text in texts(batch)]))
        totals = resolver.collection.totals
    if totals.commands:
        click.echo(
            f"The store holds {counted(totals.certificates, 'certificate')}, "
            f"naming {counted(totals.people, 'person', 'people')}.",
            err=True,
        )
    raise SystemExit(report.exit_code)
