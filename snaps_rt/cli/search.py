"""`snaps-rt search`: find people by name."""

from pathlib import Path
from typing import Any

import click

from snaps_rt.cli.options import data_option
from snaps_rt.cli.output import echo_json


@click.command("search")
@click.option("--forename", help="One or two; a pet name or an initial will do.")
@click.option("--surname", help="At birth, by marriage, or both: 'Ross or Mackay'.")
@click.option("--father-forename", metavar="NAME")
@click.option("--father-surname", metavar="NAME")
@click.option("--mother-forename", metavar="NAME")
@click.option("--mother-surname", metavar="NAME")
@click.option("--spouse-forename", metavar="NAME")
@click.option("--spouse-surname", metavar="NAME")
@click.option(
    "--kind",
    type=click.Choice(["birth", "death", "marriage"]),
    help="Only people with such a certificate. The years and place are then of that event.",
)
@click.option("--sex", metavar="M|F", help="Prefer people of this sex.")
@click.option("--year-from", type=int, metavar="YEAR", help="Prefer events in or after this year.")
@click.option("--year-to", type=int, metavar="YEAR", help="Prefer events in or before this year.")
@click.option("--place", help="Prefer events in this place.")
@click.option("--radius", type=float, metavar="KM", help="Only events so near to --place.")
@click.option("--limit", default=10, show_default=True, help="How many people to list.")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print what the HTTP API would answer.")
def command(folder: Path, as_json: bool, **fields: Any) -> None:
    """Find people by name, best match first. Spelling need not be exact.

    Give a forename and a surname. Once a parent or spouse is named, any one surname is enough.
    """
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import searching
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.listing import results_text
    from snaps_rt.search.query import Query

    with Collection(folder) as collection:
        results = searching.search(collection, Query(**fields))
    record_from_shell(folder, "search", [hit.person for hit in results.results])
    if as_json:
        echo_json(results)
    elif results.results:
        click.echo(results_text(results).encode(), nl=False)
    else:
        click.echo("Nobody was found with a surname like that.", err=True)
    if results.incomplete:
        click.echo(
            "Too many people have these names for all to be tried; add a place or a relative.",
            err=True,
        )
