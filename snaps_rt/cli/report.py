"""`snaps-rt report`: what a transcriber should look at again."""

import csv
from pathlib import Path

import click

from snaps_rt.cli.options import data_option
from snaps_rt.cli.output import utf8_output
from snaps_rt.display import as_text


@click.command("report")
@data_option
@click.option("--source", metavar="NAME", help="Only what involves this source's certificates.")
def command(folder: Path, source: str | None) -> None:
    """List entries keyed twice, and dates that contradict each other, as CSV."""
    from snaps_rt.audit import record_from_shell
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.oddities import Oddity, oddities
    from snaps_rt.sheets.reader import id_prefix

    prefix = id_prefix(source)
    with Collection(folder) as collection, utf8_output() as output:
        record_from_shell(folder, "export report")
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(Oddity._fields)
        for oddity in oddities(collection):
            if any(
                key.startswith(prefix)
                for key in (oddity.certificate_id, oddity.other_certificate_id)
            ):
                writer.writerow(as_text(str(cell)) for cell in oddity)
