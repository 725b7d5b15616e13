"""The options that say how files are to be read, which `ingest`, `send` and `anonymise` share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import click

from snaps_rt.cli.options import FOLDER, with_options

if TYPE_CHECKING:
    from snaps_rt.cli.inputs import Inputs
    from snaps_rt.cli.progress import Report


class Load(NamedTuple):
    inputs: Inputs
    report: Report
    source: str | None
    update: bool
    dry_run: bool


_READING: Final = (
    click.argument("files", nargs=-1, required=True, metavar="FILE..."),
    click.option(
        "--mapping",
        metavar="FILE|NAME",
        help="How a register's own columns are read: a TOML file, `sondondo` or `valipop`.",
    ),
    click.option(
        "--date-order", type=click.Choice(["dmy", "mdy"]), help="Of dates like 03/04/1861."
    ),
    click.option("--encoding", metavar="NAME", help="A sheet's code page, such as cp1250."),
)
_LOADING: Final = (
    click.option("--source", metavar="NAME", help="Put NAME/ before every id."),
    click.option(
        "--update",
        is_flag=True,
        help="Take the files as all that --source now holds: revise, add and retract to match.",
    ),
    click.option("--dry-run", is_flag=True, help="Show what would be done, and store nothing."),
    click.option(
        "--refused",
        type=FOLDER,
        default=".",
        metavar="DIR",
        help="Where a sheet's refused rows are written, if not the working folder.",
    ),
    click.option(
        "-v", "--verbose", is_flag=True, help="List every refusal and warning, not just a summary."
    ),
)


def reading_options(function: Callable[..., None]) -> Callable[..., None]:
    """The command gets `files`, and the three options that `open_inputs` takes."""
    return with_options(function, _READING)


def open_inputs(
    files: tuple[str, ...],
    mapping: str | None,
    date_order: Any,
    encoding: str | None,
    source: str | None = None,
) -> Inputs:
    from snaps_rt.cli.inputs import Inputs
    from snaps_rt.sheets import mapping as mappings
    from snaps_rt.sheets.reader import Reader, adjusted, id_prefix

    chosen = mappings.load(mapping) if mapping else mappings.Mapping()
    return Inputs(files, Reader(adjusted(chosen, date_order, encoding), id_prefix(source)))


def load_options(function: Callable[..., None]) -> Callable[..., None]:
    """The command gets `load`, and ends with its report's exit code."""

    @wraps(function)
    def loading(
        files: tuple[str, ...],
        mapping: str | None,
        date_order: Any,
        encoding: str | None,
        source: str | None,
        update: bool,
        dry_run: bool,
        refused: Path,
        verbose: bool,
        **others: Any,
    ) -> None:
        from snaps_rt.cli.progress import Report

        if update and source is None:
            raise click.UsageError("--update needs --source.")
        inputs = open_inputs(files, mapping, date_order, encoding, source)
        report = Report(inputs, None if dry_run else refused, verbose=verbose)
        function(load=Load(inputs, report, source, update, dry_run), **others)
        if dry_run:
            click.echo("This was a dry run; nothing was stored.", err=True)
        raise SystemExit(report.exit_code)

    return with_options(loading, (*_READING, *_LOADING))
