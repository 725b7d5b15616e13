"""`snaps-rt pedigree`: one person's family."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from snaps_rt.cli.options import data_option
from snaps_rt.pedigree.views import Format

if TYPE_CHECKING:
    from snaps_rt.pedigree.formats import Rendered


@click.command("pedigree")
@click.argument("person", type=int)
@data_option
@click.option("-g", "--generations", type=int, help="How far up and down.  [default: 2]")
@click.option(
    "--degree",
    type=int,
    help="Blood relatives instead: 2 reaches aunts and uncles, and 3 first cousins.",
)
@click.option(
    "--condition",
    help='Mark who had it: sites such as "breast, ovary", any "cancer", or other words.',
)
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(Format)),
    default="text",
    show_default=True,
)
def command(
    person: int,
    folder: Path,
    generations: int | None,
    degree: int | None,
    condition: str | None,
    form: Format,
) -> None:
    """Show, draw or export a person's family.

    PERSON is an id, as `search` gives it.
    """
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import queries
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.rendering import rendered

    with Collection(folder) as collection:
        found = queries.pedigree(
            collection, person, generations, degree=degree, condition=condition
        )
        file = rendered(collection, found, form)
    record_from_shell(folder, "export pedigree", [each.person for each in found.people])
    echo_rendered(file)


def echo_rendered(file: Rendered) -> None:
    import msgspec

    text = f"{msgspec.json.format(file.text)}\n" if file.suffix == ".json" else file.text
    click.echo(text.encode(), nl=False)
    echo_notes(file.notes)


def echo_notes(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)
