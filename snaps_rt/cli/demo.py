"""`snaps-rt demo`: the service at work on a simulated population."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Final
from urllib.parse import urlencode

import click

from snaps_rt.cli.options import port_option

if TYPE_CHECKING:
    from snaps_rt_api.service import Service

    from snaps_rt.cli.demo_families import Showcase
    from snaps_rt.simulate import Record

_BATCH: Final = 500
_FURTHER_CERTIFICATES: Final = 100_000  # over three hours' worth


@click.command("demo")
@port_option
@click.option(
    "--certificates",
    "count",
    type=click.IntRange(min=500),
    default=5000,
    show_default=True,
    metavar="N",
    help="How many to load at the start.",
)
def command(port: int, count: int) -> None:
    """Stream a simulated population into the service, and search it.

    It then serves the web app until Ctrl-C, while more certificates arrive. The store is temporary.
    """
    from snaps_rt_api.access.door import open_door
    from snaps_rt_api.processes.running import run_until_signalled
    from snaps_rt_api.service import serve

    from snaps_rt.cli.demo_families import Showcase

    showcase = Showcase()
    with (
        open_door("127.0.0.1", port) as door,
        tempfile.TemporaryDirectory(prefix="snaps-rt-demo-") as folder,
    ):
        perform = partial(_perform, count, showcase)
        run_until_signalled(serve(Path(folder), door, perform, suggest=showcase.example))


async def _perform(count: int, showcase: Showcase, service: Service) -> None:
    from snaps_rt.cli.demo_traffic import Traffic

    records = _records(count)
    await _load(records, count, service, showcase)
    _show(service, showcase)
    service.writer.metrics.history.start_afresh()  # beside the load, all else would chart as flat
    _heading(f"Open {service.address}/ in a browser, to search and to watch more arrive")
    click.echo(f"Serving on {service.address} until Ctrl-C")
    await Traffic(records).run(service.address)


def _records(count: int) -> Iterator[Record]:
    """The load ends some years into a region, so that what follows has families to join."""
    from snaps_rt.simulate.country import LARGEST_REGION, simulate

    size = min(count * 9 // 10, LARGEST_REGION)
    return simulate(size * ceil((count + _FURTHER_CERTIFICATES) / size), region_size=size)


def _show(service: Service, showcase: Showcase) -> None:
    from snaps_rt.engine import queries, searching
    from snaps_rt.engine.listing import results_text
    from snaps_rt.pedigree.text import as_text

    collection = service.view.current()
    query = showcase.choose(collection)
    results = searching.search(collection, query)
    best = results.results[0].person
    event = "born" if query.kind == "birth" else "died"
    when = f", {event} {query.year_from} to {query.year_to} in {query.place}" if query.place else ""
    _heading(f"Search for {query.forename} {query.surname} (misspelt){when}")
    click.echo(results_text(results), nl=False)
    _heading("The first one's pedigree")
    click.echo(as_text(queries.pedigree(collection, best)), nl=False)
    _heading("Try it")
    names = urlencode({"forename": query.forename, "surname": query.surname})
    click.echo(f"curl '{service.address}/v1/search?{names}'")
    click.echo(f"curl '{service.address}/v1/people/{best}/pedigree?format=text'")


async def _load(
    records: Iterator[Record], count: int, service: Service, showcase: Showcase
) -> None:
    from rich.console import Console
    from rich.progress import track

    from snaps_rt.commands import Submit

    started = time.monotonic()
    console = Console(stderr=True)
    batches = range(0, count, _BATCH)
    for done in track(
        batches, "Linking", console=console, transient=True, disable=not console.is_terminal
    ):
        batch = list(islice(records, min(_BATCH, count - done)))
        receipts = await service.writer.apply([Submit(record.json) for record in batch])
        for record, receipt in zip(batch, receipts, strict=True):
            showcase.consider(record.certificate, receipt)
    totals = service.view.current().totals
    click.echo(
        f"Simulated and linked {totals.certificates:,} certificates in "
        f"{time.monotonic() - started:.1f} s: {totals.mentions:,} mentions "
        f"are {totals.people:,} people."
    )


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)
