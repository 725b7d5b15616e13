"""`snaps-rt gazetteer`: tell the store where places lie."""

from pathlib import Path

import click

from snaps_rt.cli.options import (
    EXISTING_FILE,
    data_option,
    first_given,
    store_option,
    token_option,
    url_option,
)
from snaps_rt.display import counted


@click.group("gazetteer")
def command() -> None:
    """Tell search and the linker where places lie."""


@command.command()
@click.argument("file", type=EXISTING_FILE)
@store_option(required=False)
@url_option
@token_option
def load(file: Path, folder: Path | None, url: str | None, token: str | None) -> None:
    """Replace the gazetteer with FILE, a CSV of name, latitude and longitude (or its .gz)."""
    _replace(_content(file), folder, url, token)


@command.command()
@store_option(required=False)
@url_option
@token_option
def remove(folder: Path | None, url: str | None, token: str | None) -> None:
    """Remove the gazetteer."""
    _replace(None, folder, url, token)


@command.command()
@data_option
def check(folder: Path) -> None:
    """List the certificates' places that the gazetteer lacks, or has several of."""
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.locating import located

    with Collection(folder) as collection:
        found = located(collection)
    for problem, names in (("ambiguous", found.ambiguous), ("unlisted", found.unlisted)):
        for name in names:
            click.echo(f"{problem}\t{name}")
    places = counted(len(found.placed + found.ambiguous + found.unlisted), "place")
    click.echo(f"The gazetteer locates {len(found.placed):,} of the store's {places}.", err=True)


def _content(file: Path) -> bytes:
    import gzip
    import zlib

    from snaps_rt.engine.locating import MAX_BYTES
    from snaps_rt.errors import InvalidInputError

    try:
        with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InvalidInputError(f"{file} cannot be unzipped: {error}") from None
    if len(content) > MAX_BYTES:
        raise InvalidInputError(f"a gazetteer may be at most {MAX_BYTES:,} bytes, once unzipped")
    return content


def _replace(csv: bytes | None, folder: Path | None, url: str | None, token: str | None) -> None:
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import locating
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.resolver import Resolver

    if first_given(folder=folder, url=url) == "folder" and folder:
        if csv is None:
            Collection(folder).close()  # a writer would make a store where there is none
        places = {} if csv is None else locating.read_places(csv)
        with Resolver(folder) as resolver:
            commands = locating.replacing(dict(resolver.collection.gazetteer_entries()), places)
            resolver.apply(commands)
        record_from_shell(folder, "replace gazetteer")
        done = locating.loaded(places, commands)
    else:
        from snaps_rt_api.client import Client

        done = Client(url or "", token).replace_gazetteer(csv)
    click.echo(
        f"The gazetteer has {counted(done.names, 'name')}; {done.changed:,} changed.", err=True
    )
    if done.changed:
        click.echo("Certificates already stored keep their links until `relink`.", err=True)
