"""`snaps-rt backup`: copy a store, even while it is being served."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from snaps_rt.cli.options import FOLDER, data_option
from snaps_rt.display import counted

if TYPE_CHECKING:
    from snaps_rt.engine.backup import Manifest


@click.command("backup")
@click.argument("destination", type=FOLDER)
@data_option
def command(destination: Path, folder: Path) -> None:
    """Copy the store, as of one commit, to the new folder DESTINATION. `serve` may go on."""
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine.backup import back_up
    from snaps_rt.engine.collection import Collection

    with Collection(folder) as collection:
        record_from_shell(folder, "backup")
        report("Backed up", back_up(collection, destination), destination)


def report(done: str, manifest: Manifest, destination: Path) -> None:
    certificates = counted(manifest.certificates, "certificate")
    click.echo(f"{done} {certificates} to {destination}, as of {manifest.taken}.", err=True)
    click.echo(f"digest {manifest.digest}")
