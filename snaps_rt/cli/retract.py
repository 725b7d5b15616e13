"""`snaps-rt retract`: withdraw a whole source."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from snaps_rt.cli.ingest import BATCH_SIZE
from snaps_rt.cli.options import first_given, store_option, token_option, url_option
from snaps_rt.display import counted, printable

if TYPE_CHECKING:
    from snaps_rt.commands import Receipt


@click.command("retract")
@click.option("--source", required=True, metavar="NAME", help="As it was given to `ingest`.")
@store_option(required=False)
@url_option
@token_option
def command(source: str, folder: Path | None, url: str | None, token: str | None) -> None:
    """Retract every certificate of a source. Loading it with --update brings them back."""
    from snaps_rt.engine.sources import failures
    from snaps_rt.errors import SnapsError
    from snaps_rt.sheets.reader import id_prefix

    prefix = id_prefix(source)
    if first_given(folder=folder, url=url) == "folder" and folder:
        receipts = _retract_in_store(folder, prefix)
    else:
        from snaps_rt_api.client import Client

        receipts = Client(url or "", token).retract(source).results
    if not receipts:
        raise SnapsError(f"no current certificate has an id that starts with {prefix}")
    failed = failures(receipts)
    for message in failed:
        click.echo(printable(message), err=True)
    click.echo(f"Retracted {counted(len(receipts) - len(failed), 'certificate')}.", err=True)
    if failed:
        raise click.exceptions.Exit(1)


def _retract_in_store(folder: Path, prefix: str) -> list[Receipt]:
    from snaps_rt.commands import Submit
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.resolver import Resolver
    from snaps_rt.engine.sources import Update

    Collection(folder).close()  # a writer would make a store where there is none
    with Resolver(folder) as resolver:
        retractions = list(map(Submit, Update(resolver.collection, prefix).retractions()))
        return [
            receipt
            for start in range(0, len(retractions), BATCH_SIZE)
            for receipt in resolver.apply(retractions[start : start + BATCH_SIZE])
        ]
