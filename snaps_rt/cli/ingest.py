"""`snaps-rt ingest`: link files straight into a store."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from snaps_rt.cli.load_options import Load, load_options
from snaps_rt.cli.options import store_option
from snaps_rt.display import counted

if TYPE_CHECKING:
    from snaps_rt.commands import Receipt
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.resolver import Resolver

BATCH_SIZE: Final = 4_000
SHOWN_IN_A_DRY_RUN: Final = 5


@click.command("ingest")
@store_option(required=False)
@load_options
def command(folder: Path | None, load: Load) -> None:
    """Link the certificates in files, in the order given.

    A FILE is a spreadsheet (CSV, TSV, Excel), a FreeREG file, JSON or JSON Lines, and may be
    gzipped. `-` is standard input. The store is created if need be, and loading a file again
    changes nothing.
    """
    from snaps_rt.engine.resolver import Resolver

    if load.dry_run:
        _rehearse(folder, load)
        return
    if folder is None:
        raise click.UsageError("Missing option '--data'.")
    with Resolver(folder) as resolver:
        _load(load, resolver.collection, partial(_submit, resolver))
        totals = resolver.collection.totals
    if totals.commands:
        click.echo(
            f"The store holds {counted(totals.certificates, 'certificate')}, "
            f"naming {counted(totals.people, 'person', 'people')}.",
            err=True,
        )


def _submit(resolver: Resolver, texts: list[bytes]) -> list[Receipt]:
    from snaps_rt.audit import record_from_shell
    from snaps_rt.commands import Submit

    collection = resolver.collection
    erased_before = collection.totals.erased
    receipts = resolver.apply(list(map(Submit, texts)))
    if collection.totals.erased > erased_before:
        accepted = {each.id: None for each in receipts if each.id and each.status == "accepted"}
        erased = [key for key in accepted if (kept := collection.stored(key)) and kept.erase]
        record_from_shell(collection.database.folder, "erase", erased)
    return receipts


def _rehearse(folder: Path | None, load: Load) -> None:
    from snaps_rt.display import printable
    from snaps_rt.engine.collection import Collection
    from snaps_rt.engine.rehearsal import Rehearsal
    from snaps_rt.store.database import is_free

    to_show = 0 if load.update else SHOWN_IN_A_DRY_RUN

    def submit(texts: list[bytes]) -> list[Receipt]:
        nonlocal to_show
        for text in texts[:to_show]:
            click.echo(printable(text.decode(errors="replace")))
            to_show -= 1
        return list(map(rehearsal.submit, texts))

    with nullcontext() if folder is None or is_free(folder) else Collection(folder) as collection:
        rehearsal = Rehearsal(collection)
        _load(load, collection, submit)


def _load(
    load: Load, collection: Collection | None, submit: Callable[[list[bytes]], list[Receipt]]
) -> None:
    from snaps_rt.cli import alterations
    from snaps_rt.cli.progress import texts
    from snaps_rt.engine.sources import Update, carried_out, failures

    update = Update(collection, load.inputs.reader.id_prefix) if load.update else None
    altered: list[Receipt] = []
    with load.report as report:
        for batch in load.inputs.batches(BATCH_SIZE):
            whole = texts(batch)
            if update:
                update.is_partial |= len(whole) < len(batch)
                whole = list(map(update.revised, whole))
            receipts = submit(whole)
            report.record(batch, receipts)
            if update:
                altered += [each for each in receipts if each.status == "accepted"]
    if update and report.exit_code != 2:  # an input with no certificates retracts nothing
        update.is_partial |= load.inputs.reader.findings.partial
        retractions = list(update.retractions())
        for start in range(0, len(retractions), BATCH_SIZE):
            receipts = submit(retractions[start : start + BATCH_SIZE])
            report.record_failures(failures(receipts))
            altered += receipts
        alterations.show(carried_out(update.alterations, altered), is_partial=update.is_partial)
