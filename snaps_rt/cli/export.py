"""`snaps-rt export`: write out what a store holds."""

import csv
import io
import sys
from pathlib import Path

import click

from snaps_rt.cli.options import data_option


@click.group("export")
def command() -> None:
    """Write a store's links or certificates to standard output."""


@command.command()
@data_option
def links(folder: Path) -> None:
    """Who each mention is, as CSV: certificate_id,role,person."""
    from snaps_rt.engine import exports
    from snaps_rt.engine.collection import Collection

    # Files are UTF-8 with plain line ends, whatever the terminal's settings.
    output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    try:
        with Collection(folder) as collection:
            writer = csv.writer(output, lineterminator="\n")
            writer.writerow(("certificate_id", "role", "person"))
            writer.writerows(exports.links(collection))
    finally:
        output.detach()


@command.command()
@data_option
def certificates(folder: Path) -> None:
    """The current certificates as JSON Lines, as they were sent."""
    from snaps_rt.engine import exports
    from snaps_rt.engine.collection import Collection

    with Collection(folder) as collection:
        sys.stdout.buffer.writelines(text + b"\n" for text in exports.certificates(collection))
