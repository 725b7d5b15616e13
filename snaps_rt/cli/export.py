"""`snaps-rt export`: write out what a store holds."""

import csv
import sys
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from snaps_rt.cli.options import data_option
from snaps_rt.cli.output import utf8_output
from snaps_rt.cli.pedigree import echo_notes
from snaps_rt.cli.settings import Decorator, setting

if TYPE_CHECKING:
    from snaps_rt.engine.collection import Collection


def _closure_option(kind: str, years: int) -> Decorator:
    return setting(
        f"closure-{kind}s",
        kind,
        type=click.IntRange(0, 1000),
        default=years,
        show_default=True,
        metavar="YEARS",
        help=f"How long a {kind} stays closed.",
    )


@click.group("export")
def command() -> None:
    """Write a store's links, certificates, persons or family tree to standard output."""


@command.command()
@data_option
def links(folder: Path) -> None:
    """Who each mention is, as CSV: certificate_id,role,person."""
    from snaps_rt.engine import exports

    _export_table(folder, "export links", ("certificate_id", "role", "person"), exports.links)


@command.command()
@data_option
@click.option(
    "--open-only", is_flag=True, help="Leave out those that are still closed, or undated."
)
@_closure_option("birth", 100)
@_closure_option("marriage", 75)
@_closure_option("death", 50)
def certificates(folder: Path, open_only: bool, **closed_years: int) -> None:
    """The current certificates as JSON Lines, as they were sent."""
    from snaps_rt.audit import record_from_shell
    from snaps_rt.certificates.closure import is_open
    from snaps_rt.engine import exports
    from snaps_rt.engine.collection import Collection

    source = click.get_current_context().get_parameter_source
    if not open_only and ParameterSource.COMMANDLINE in map(source, closed_years):
        raise click.UsageError("A closure period needs --open-only.")
    wanted = partial(is_open, closed_years=closed_years, today=date.today()) if open_only else None
    with Collection(folder) as collection:
        record_from_shell(
            folder, "export open certificates" if open_only else "export certificates"
        )
        lines = exports.certificates(collection, wanted)
        sys.stdout.buffer.writelines(line + b"\n" for line in lines)


@command.command()
@data_option
def persons(folder: Path) -> None:
    """A row for each person, as CSV: names, parents, birth, death and certificates."""
    from snaps_rt.engine import whole_tree
    from snaps_rt.pedigree.formats.table import PERSON_COLUMNS

    _export_table(folder, "export persons", PERSON_COLUMNS, whole_tree.persons)
    echo_notes(whole_tree.TABLE_NOTES)


@command.command()
@data_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["gedcom", "gedcom7"]),
    default="gedcom",
    show_default=True,
    help="Version 5.5.1, which most programs import, or 7.",
)
def gedcom(folder: Path, form: str) -> None:
    """Every person and family, with citations, for a genealogy program."""
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine import whole_tree
    from snaps_rt.engine.collection import Collection

    with Collection(folder) as collection, utf8_output() as output:
        record_from_shell(folder, "export gedcom")
        output.writelines(
            whole_tree.gedcom(collection, "5.5.1" if form == "gedcom" else "7.0", date.today())
        )
    echo_notes(whole_tree.GEDCOM_NOTES)


def _export_table(
    folder: Path,
    action: str,
    columns: Iterable[str],
    rows_of: Callable[[Collection], Iterable[Iterable[object]]],
) -> None:
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine.collection import Collection

    with Collection(folder) as collection, utf8_output() as output:
        record_from_shell(folder, action)
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows(rows_of(collection))
