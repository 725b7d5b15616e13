"""`snaps-rt restore`: make a store from a backup."""

from pathlib import Path

import click

from snaps_rt.cli.backup import report
from snaps_rt.cli.options import FOLDER, data_option


@click.command("restore")
@click.argument("backup", type=FOLDER)
@data_option
@click.option("--detach", is_flag=True, help="Part it from its journal, if that is lost.")
def command(backup: Path, folder: Path, detach: bool) -> None:
    """Make a new store from BACKUP, and check it against the backup's digest.

    Served with --kafka, it then catches up from the journal.
    """
    from snaps_rt.engine.backup import restore

    report("Restored", restore(backup, folder, detached=detach), folder)
