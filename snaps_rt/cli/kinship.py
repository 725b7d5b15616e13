"""`snaps-rt kinship`: how two people are related."""

from pathlib import Path

import click

from snaps_rt.cli.options import data_option
from snaps_rt.cli.output import echo_json


@click.command("kinship")
@click.argument("one", type=int)
@click.argument("other", type=int)
@data_option
@click.option("--json", "as_json", is_flag=True, help="As the HTTP API answers.")
def command(one: int, other: int, folder: Path, as_json: bool) -> None:
    """Show how two people are related, and through whom.

    ONE and OTHER are ids, as `search` gives them.
    """
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import queries
    from snaps_rt.engine.collection import Collection
    from snaps_rt.pedigree.text import kinship_text

    with Collection(folder) as collection:
        found = queries.kinship(collection, one, other)
    record_from_shell(folder, "view kinship", found.ids)
    if as_json:
        echo_json(found)
    else:
        click.echo(kinship_text(found).encode(), nl=False)
