"""`snaps-rt simulate`."""

from pathlib import Path

import click

from snaps_rt.cli.options import FOLDER
from snaps_rt.errors import SnapsError


@click.command("simulate")
@click.option(
    "--out",
    "folder",
    required=True,
    type=FOLDER,
    metavar="DIR",
    help="The folder to write certificates.jsonl.gz and truth.csv.gz in.",
)
@click.option(
    "-n",
    "--certificates",
    default=10_000,
    show_default=True,
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to write.",
)
@click.option("--seed", default=1, show_default=True, help="Another seed gives other people.")
@click.option(
    "--noise",
    default=0.02,
    show_default=True,
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="The chance that a value is mistranscribed.",
)
@click.option("--force", is_flag=True, help="Replace the two files if they exist.")
def command(folder: Path, certificates: int, seed: int, noise: float, force: bool) -> None:
    """Write the certificates of an invented population, and who is truly who."""
    from rich.console import Console
    from rich.progress import track

    from snaps_rt.simulate import files, simulate

    paths = (folder / files.CERTIFICATES, folder / files.TRUTH)
    for path in paths:
        if path.exists() and not force:
            raise SnapsError(f"{path} exists; choose another folder, or add --force to replace it")
    console = Console(stderr=True)
    records = track(
        simulate(certificates, seed=seed, noise=noise),
        description="",
        total=certificates,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    files.write(records, folder)
    click.echo(f"Wrote {paths[0]} and {paths[1]}", err=True)
