"""`snaps-rt retract`: withdraw a whole source."""

from pathlib import Path

import click

from snaps_rt.cli.ingest import BATCH_SIZE
from snaps_rt.cli.options import first_given, store_option, token_option, url_option
from snaps_rt.display import counted


@click.command("retract")
@click.option("--source", required=True, metavar="NAME", help="As it was given to `ingest`.")
@store_option(required=False)
@url_option
@token_option
def command(source: str, folder: Path | None, url: str | None, token: str | None) -> None:
    """Retract every certificate of a source. Loading it with --update brings them back."""
    from snaps_rt.errors import SnapsError
    from snaps_rt.sheets.reader import id_prefix

    prefix = id_prefix(source)
    if first_given(folder=folder, url=url) == "folder" and folder:
        count = _retract_in_store(folder, prefix)
    else:
        from snaps_rt_api.client import Client

        count = len(Client(url or "", token).retract(source).alterations)
    if not count:
        raise SnapsError(f"no current certificate has an id that starts with {prefix}")
    click.echo(f"Retracted {counted(count, 'certificate')}.", err=True)


def _retract_in_store(folder: Path, prefix: str) -> int:
    from snaps_rt.commands import Submit
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.resolver import Resolver
    from snaps_rt.engine.sources import Update

    Collection(folder).close()  # a writer would make a store where there is none
    with Resolver(folder) as resolver:
        retractions = list(map(Submit, Update(resolver.collection, prefix).retractions()))
        for start in range(0, len(retractions), BATCH_SIZE):
            resolver.apply(retractions[start : start + BATCH_SIZE])
    return len(retractions)
