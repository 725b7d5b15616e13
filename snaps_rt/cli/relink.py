"""`snaps-rt relink`: link a store's certificates afresh."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from snaps_rt.cli.options import data_option
from snaps_rt.display import counted, printable

if TYPE_CHECKING:
    from snaps_rt.engine.comparison import Comparison

SWITCHES: Final = {
    "bootstrap": "Link the surest couples first.",
    "prop-a": "Pool the values of a person's mentions.",
    "prop-c": "Check dates over a person's whole life.",
    "amb": "Weigh a name by how rare it is.",
    "rel": "Weigh the likeness of relatives.",
    "ref": "Split persons who are loosely held together.",
    "second-thoughts": "Look again at doubtful decisions.",
}


def _switch_options(function: Callable[..., None]) -> Callable[..., None]:
    for name, meaning in reversed(SWITCHES.items()):
        function = click.option(f"--{name}/--no-{name}", default=None, help=meaning)(function)
    return function


@click.command("relink")
@data_option
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--scorer", type=click.Choice(["log-odds", "paper"]), help="How pairs are scored.")
@_switch_options
def command(folder: Path, dry_run: bool, **chosen: Any) -> None:
    """Rebuild every link from the stored certificates and judgements.

    A setting that is not given stays as the store has it. Person ids go on working, and the store
    is whole even if the command is killed. Stop `serve` first, unless this is a dry run.
    """
    from msgspec.structs import replace
    from rich.console import Console
    from rich.progress import Progress

    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.relink import preview, relink

    Collection(folder).close()  # a writer would make a store where there is none
    console = Console(stderr=True)
    with (
        Collection(folder, writable=not dry_run) as collection,
        Progress(console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        given = {name: value for name, value in chosen.items() if value is not None}
        settings = replace(collection.settings, **given)
        task = bar.add_task("", total=collection.totals.commands)
        run = preview if dry_run else relink
        comparison = run(collection, settings, lambda done: bar.advance(task, done))
    for line in _report(comparison):
        click.echo(printable(line))
    click.echo("This was a dry run; nothing was changed." if dry_run else "Relinked.", err=True)


def _report(comparison: "Comparison") -> Iterator[str]:
    yield f"People: {comparison.people_before:,} before, {comparison.people_after:,} after"
    for noun, word, regrouping in (
        ("merge", "with", comparison.merges),
        ("split", "from", comparison.splits),
    ):
        yield counted(regrouping.number, noun) + (", such as" if regrouping.examples else "")
        for one, other in regrouping.examples:
            yield f"  {one} {word} {other}"
