"""`snaps-rt demo`: the service at work on a simulated population."""

import tempfile
import time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Final
from urllib.parse import urlencode

import click

from snaps_rt.cli.options import port_option

if TYPE_CHECKING:
    from snaps_rt_api.service import Service

    from snaps_rt.engine.collection import Collection
    from snaps_rt.pedigree.views import Pedigree
    from snaps_rt.search.query import Query

_BATCH: Final = 500
_RELATIVES_ON_A_SCREEN: Final = 22


@click.command("demo")
@port_option
@click.option(
    "--certificates",
    "count",
    type=click.IntRange(min=500),
    default=5000,
    show_default=True,
    metavar="N",
    help="How many to simulate.",
)
def command(port: int, count: int) -> None:
    """Stream a simulated population into the service, and search it.

    It then keeps serving until Ctrl-C. The store is temporary.
    """
    from snaps_rt_api.access.door import open_door
    from snaps_rt_api.processes.running import run_until_signalled
    from snaps_rt_api.service import serve

    with (
        open_door("127.0.0.1", port) as door,
        tempfile.TemporaryDirectory(prefix="snaps-rt-demo-") as folder,
    ):
        run_until_signalled(serve(Path(folder), door, partial(_show, count)))


async def _show(count: int, service: "Service") -> None:
    from snaps_rt.engine import queries, searching
    from snaps_rt.engine.listing import results_text
    from snaps_rt.pedigree.text import as_text

    brides = await _stream_in(count, service)
    collection = service.view.current()
    query = _half_remembered(_fullest_family(collection, brides))
    results = searching.search(collection, query)
    best = results.results[0].person
    born = f", born {query.year_from} to {query.year_to} in {query.place}" if query.place else ""
    _heading(f"Search for {query.forename} {query.surname} (misspelt){born}")
    click.echo(results_text(results), nl=False)
    _heading("The first one's pedigree")
    click.echo(as_text(queries.pedigree(collection, best)), nl=False)
    _heading("Try it")
    names = urlencode({"forename": query.forename, "surname": query.surname})
    click.echo(f"curl '{service.address}/v1/search?{names}'")
    click.echo(f"curl '{service.address}/v1/people/{best}/pedigree?format=text'")
    click.echo(f"\nServing on {service.address} until Ctrl-C")


async def _stream_in(count: int, service: "Service") -> list[int]:
    """Return the brides' person ids, as a bride has both forebears and children to show."""
    from rich.console import Console
    from rich.progress import track

    from snaps_rt.commands import Submit
    from snaps_rt.simulate import simulate

    started = time.monotonic()
    console = Console(stderr=True)
    records = simulate(count)
    brides = []
    batches = range(0, count, _BATCH)
    for _ in track(
        batches, "Linking", console=console, transient=True, disable=not console.is_terminal
    ):
        commands = [Submit(record.json) for record in islice(records, _BATCH)]
        receipts = await service.writer.apply(commands)
        brides += [receipt.people["bride"] for receipt in receipts if "bride" in receipt.people]
    totals = service.view.current().totals
    click.echo(
        f"Simulated and linked {totals.certificates:,} certificates in "
        f"{time.monotonic() - started:.1f} s: {totals.mentions:,} mentions "
        f"are {totals.people:,} people."
    )
    return brides


def _fullest_family(collection: "Collection", people: list[int]) -> "Pedigree":
    from snaps_rt.engine import queries

    def appeal(pedigree: "Pedigree") -> tuple[bool, bool, bool, int]:
        person = pedigree.people[0]
        named = bool(person.forename and person.surname)
        fits = len(pedigree.people) <= _RELATIVES_ON_A_SCREEN
        relations = {relative.relation for relative in pedigree.people}
        return named, person.birth is not None, fits, len(relations)

    return max((queries.pedigree(collection, person) for person in people[-300:]), key=appeal)


def _half_remembered(pedigree: "Pedigree") -> "Query":
    """The person's name less a letter, with a rough year and the place."""
    from snaps_rt.search.query import Query

    person = pedigree.people[0]
    surname = person.surname or ""
    query = Query(person.forename or "", surname[:-2] + surname[-1:], limit=3)
    if person.birth and person.birth.year:
        query.kind, query.place = "birth", person.birth.place
        query.year_from, query.year_to = person.birth.year - 2, person.birth.year + 2
    return query


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)
