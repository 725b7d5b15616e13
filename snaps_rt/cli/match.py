"""`snaps-rt match`: each row of a table against those before it."""

import csv
import gc
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TextIO

import click

from snaps_rt.cli.output import utf8_output
from snaps_rt.display import as_text, printable
from snaps_rt.errors import InvalidInputError

if TYPE_CHECKING:
    from snaps_rt.sheets.records import Record


@click.command("match")
@click.argument("file", type=click.File("rb"))
@click.option("--id", "id_column", required=True, metavar="COLUMN", help="The column of ids.")
@click.option("--fields", default="", metavar="A,B,...", help="To compare. [default: all others]")
@click.option("--top", type=click.IntRange(min=1), default=10, show_default=True, help="For a row.")
@click.option("--min-score", type=click.FloatRange(0, 1), default=0.0, help="Leave out any lower.")
@click.option("--encoding", metavar="NAME", help="Such as cp1250, if it is not recognised.")
@click.option("-n", "--gram-length", "n", type=int, help="[default: 2]")
@click.option("-k", "--rows", type=int, help="MinHash values in a band. [default: 4]")
@click.option("-l", "--bands", type=int, help="[default: 15, or 3 a field if that is more]")
@click.option("--gamma", type=int, help="A larger block is sorted. [default: 24]")
@click.option("--theta", type=float, help="The reach of a sorted block's window. [default: 0.5]")
@click.option("--phi", type=float, help="The share of blocks a match must share. [default: 0]")
@click.option("--alpha", type=float, help="Many values against even ones, in a key. [default: 0.5]")
def command(
    file: io.BufferedReader,
    id_column: str,
    fields: str,
    top: int,
    min_score: float,
    encoding: str | None,
    **tuning: Any,
) -> None:
    """Print the best earlier matches of each row of a table, as CSV.

    FILE is CSV or a workbook, and may be gzipped; `-` is standard input. The exit code is 1 if
    any row was refused.
    """
    from snaps_rt.sheets.records import read_records

    gc.disable()  # the index is millions of objects with no cycles
    columns = [name.strip() for name in fields.split(",") if name.strip()]
    given = {name: value for name, value in tuning.items() if value is not None}
    try:
        with utf8_output() as output:
            records = read_records(file, id_column, columns, encoding)
            refused = _match(records, given, top, min_score, output)
    finally:
        gc.enable()
    if refused:
        raise click.exceptions.Exit(1)


def _match(
    records: Iterable[Record], tuning: dict[str, Any], top: int, least: float, output: TextIO
) -> int:
    """Gives the number of rows refused."""
    from snaps_rt.matching import MatchIndex

    writer, refused = csv.writer(output, lineterminator="\n"), 0
    index: MatchIndex[str] | None = None
    for record in records:
        if index is None:
            index = MatchIndex(len(record.values), **tuning)
            writer.writerow(("id", "match", "rank", "score"))
        try:
            if record.problem:
                raise InvalidInputError(record.problem)
            matches = index.query_and_add(record.id, record.values, top)
        except InvalidInputError as error:
            click.echo(printable(f"line {record.line}: {error}"), err=True)
            refused += 1
            continue
        writer.writerows(
            (as_text(record.id), as_text(match.id), rank, f"{match.score:.4f}")
            for rank, match in enumerate(matches, 1)
            if round(match.score, 4) >= least
        )
    if index is None:
        raise InvalidInputError("there are no rows under the header")
    return refused
