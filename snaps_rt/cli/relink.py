"""`snaps-rt relink`: link a store's certificates afresh."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from snaps_rt.cli.options import first_given, store_option, token_option, url_option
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
@store_option(required=False)
@url_option
@token_option
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--scorer", type=click.Choice(["log-odds", "paper"]), help="How pairs are scored.")
@_switch_options
def command(
    folder: Path | None, url: str | None, token: str | None, dry_run: bool, **chosen: Any
) -> None:
    """Rebuild every link from the stored certificates and judgements.

    A setting that is not given stays as the store has it. Person ids go on working, and the store
    is whole even if the command is killed. For a store that is being served, give --url: that
    relinks every replica.
    """
    given = {name: value for name, value in chosen.items() if value is not None}
    if first_given(folder=folder, url=url) == "folder" and folder:
        for line in _report(_relink_store(folder, given, dry_run)):
            click.echo(printable(line))
    elif dry_run:
        raise click.UsageError("--dry-run needs --data. It works while the store is being served.")
    else:
        from snaps_rt_api.client import Client

        Client(url or "", token).relink(given)
    click.echo("This was a dry run; nothing was changed." if dry_run else "Relinked.", err=True)


def _relink_store(folder: Path, given: dict[str, Any], dry_run: bool) -> Comparison:
    from msgspec.structs import replace
    from rich.console import Console
    from rich.progress import Progress

    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.relink import preview
    from snaps_rt.engine.resolver import Resolver

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        with Collection(folder) as collection:
            settings = replace(collection.settings, **given)
            progress = partial(bar.advance, bar.add_task("", total=collection.totals.commands))
            if dry_run:
                return preview(collection, settings, progress)
        with Resolver(folder) as resolver:
            record_from_shell(folder, "relink")
            return resolver.relink(settings, progress=progress)


def _report(comparison: Comparison) -> Iterator[str]:
    yield f"People: {comparison.people_before:,} before, {comparison.people_after:,} after"
    for noun, word, regrouping in (
        ("merge", "with", comparison.merges),
        ("split", "from", comparison.splits),
    ):
        yield counted(regrouping.number, noun) + (", such as" if regrouping.examples else "")
        for one, other in regrouping.examples:
            yield f"  {one} {word} {other}"
