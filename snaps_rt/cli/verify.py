"""`snaps-rt verify`: check a store."""

from pathlib import Path

import click

from snaps_rt.cli.options import data_option
from snaps_rt.display import counted, printable


@click.command("verify")
@data_option
def command(folder: Path) -> None:
    """Check every rule and index of a store or a backup, and print its digest.

    Replicas that have applied the same commands have the same digest. It only reads, so `serve`
    may go on. The exit code is 1 if there are faults.
    """
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.verify import verify

    with Collection(folder) as collection:
        digest, commands = collection.database.digest(), collection.totals.commands
        faults = verify(collection)
    for fault in faults:
        click.echo(printable(fault))
    click.echo(f"commands {commands}\ndigest {digest}")
    click.echo(f"{counted(len(faults), 'fault')}." if faults else "The store is sound.", err=True)
    raise SystemExit(1 if faults else 0)
