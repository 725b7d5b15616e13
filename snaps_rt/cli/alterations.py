"""Showing what an update changes."""

from collections import Counter
from collections.abc import Sequence

import click

from snaps_rt.display import printable
from snaps_rt.engine.sources import Alteration


def show(alterations: Sequence[Alteration], *, is_partial: bool = False) -> None:
    for each in alterations:
        fields = [f"{name} {old!r} -> {new!r}" for name, (old, new) in each.fields.items()]
        click.echo(
            printable(f"{each.action} {each.id}" + (": " if fields else "") + "; ".join(fields))
        )
    counts = Counter(each.action for each in alterations)
    done = ", ".join(f"{counts[action]:,} {action}" for action in ("added", "changed", "retracted"))
    click.echo(f"In this source: {done}.", err=True)
    if is_partial:
        reason = "rows were refused or passed over, or the files hold only part of the source"
        click.echo(f"Nothing was retracted: {reason}.", err=True)
