"""`snaps-rt pedigree`: one person's family."""

from pathlib import Path

import click

from snaps_rt.cli.options import data_option


@click.command("pedigree")
@click.argument("person", type=int)
@data_option
@click.option("-g", "--generations", default=2, show_default=True, help="How far up and down.")
@click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True
)
def command(person: int, folder: Path, generations: int, form: str) -> None:
    """Show a person's ancestors, siblings, spouses and descendants.

    PERSON is an id, as `search` gives it.
    """
    import msgspec

    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import queries
    from snaps_rt.engine.collection import Collection
    from snaps_rt.pedigree.text import as_text

    with Collection(folder) as collection:
        pedigree = queries.pedigree(collection, person, generations)
    record_from_shell(folder, "export pedigree", [each.person for each in pedigree.people])
    if form == "json":
        click.echo(msgspec.json.format(msgspec.json.encode(pedigree)))
    else:
        click.echo(as_text(pedigree).encode(), nl=False)
