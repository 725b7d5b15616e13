"""`snaps-rt case`: a patient's family, with what the clinic knows of it."""

from datetime import date
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, get_args

import click

from snaps_rt.cli.options import data_option, first_given, store_option, token_option, url_option
from snaps_rt.cli.output import echo_json
from snaps_rt.cli.pedigree import echo_notes, echo_rendered
from snaps_rt.display import counted
from snaps_rt.errors import SnapsError
from snaps_rt.pedigree.views import Format

if TYPE_CHECKING:
    from snaps_rt_api.client import Client

    from snaps_rt.commands import CaseCommand, Receipt
    from snaps_rt.engine.collection import Collection

_id_argument = click.argument("case_id", metavar="ID")


def _store_or_service(function: Any) -> Any:
    return store_option(required=False)(url_option(token_option(function)))


@click.group("case")
def command() -> None:
    """Keep a patient's family: living relatives, diagnoses and reports."""


@command.command()
@_id_argument
@click.argument("file", type=click.File("rb"))
@click.option("--replaces", type=int, metavar="N", help="Only if the case is at this revision.")
@_store_or_service
def save(case_id: str, file: IO[bytes], replaces: int | None, folder: Path, **service: Any) -> None:
    """Store the case in the JSON FILE, or replace it whole. ID should not be a name."""
    from snaps_rt.engine import cases
    from snaps_rt.pedigree.cases.schema import MAX_BYTES

    text = file.read(MAX_BYTES + 1)
    if client := _client(case_id, folder, **service):
        receipt = client.save_case(case_id, text, replaces)
    else:
        with _reading(folder) as collection:
            saving, warnings = cases.saving(collection, case_id, text, replaces)
        receipt = _apply(folder, saving, "save case")
        receipt.warnings = warnings
    echo_notes(receipt.warnings)
    click.echo(f"Case {case_id}: {receipt.status}.", err=True)


@command.command("list")
@data_option
def list_cases(folder: Path) -> None:
    """List each case's id, revision and date of last report."""
    from snaps_rt.engine import cases

    with _reading(folder) as collection:
        found = cases.listed(collection)
    _audit(folder, "list cases")
    for each in found.cases:
        click.echo(f"{each.id}\t{each.revision}\t{each.last_report or 'not reported'}")


@command.command()
@_id_argument
@data_option
def show(case_id: str, folder: Path) -> None:
    """Print a case as JSON, which can be edited and saved again."""
    from snaps_rt.engine import cases

    with _reading(folder) as collection:
        found = cases.detail(collection, case_id)
    _audit(folder, "view case", case_id)
    echo_json(found.case)
    echo_notes(found.warnings)


@command.command()
@_id_argument
@data_option
@click.option("--format", "form", type=click.Choice(get_args(Format)), default="text")
def pedigree(case_id: str, folder: Path, form: Format) -> None:
    """Show, draw or export the proband's family."""
    from snaps_rt.engine import cases

    with _reading(folder) as collection:
        family = cases.family(collection, case_id)
        file = family.rendered(form)
    _audit(folder, "export case", case_id, *family.ids)
    echo_rendered(file)


@command.command()
@_id_argument
@_store_or_service
def report(case_id: str, folder: Path, **service: Any) -> None:
    """Print the report, as HTML. Changes are counted from it until the next."""
    from snaps_rt.engine import cases

    if client := _client(case_id, folder, **service):
        page, notes = client.report_case(case_id)
        click.echo(page, nl=False)
        echo_notes(notes)
        return
    with _reading(folder) as collection:
        family = cases.family(collection, case_id)
        file = family.rendered("report")
    noting = cases.reporting(case_id, family.pedigree, date.today())
    _apply(folder, noting, "report case", *family.ids)
    echo_rendered(file)


@command.command()
@_id_argument
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print what the HTTP API would answer.")
def changes(case_id: str, folder: Path, as_json: bool) -> None:
    """List the relatives added, removed or altered since the last report."""
    from snaps_rt.engine import cases
    from snaps_rt.pedigree.cases.changes import changes_text

    with _reading(folder) as collection:
        found = cases.changes_since_report(collection, case_id)
    _audit(folder, "view case changes", case_id, *found.ids)
    if as_json:
        echo_json(found)
        return
    click.echo(changes_text(found).encode(), nl=False)
    since = f"since the report of {found.since}" if found.since else "and no report so far"
    click.echo(f"{counted(len(found.ids), 'change')} {since}.", err=True)


@command.command()
@_id_argument
@_store_or_service
def delete(case_id: str, folder: Path, **service: Any) -> None:
    """Delete a case, with its earlier revisions and its reports. It cannot be undone."""
    from snaps_rt.commands import DeleteCase

    if client := _client(case_id, folder, **service):
        client.delete_case(case_id)
    else:
        _reading(folder).close()  # a writer would make a store where there is none
        _apply(folder, DeleteCase(case_id), "delete case")
    click.echo(f"Deleted case {case_id}.", err=True)


def _client(case_id: str, folder: Path | None, url: str | None, token: str | None) -> Client | None:
    """None if the store is to be written directly. The id is checked either way."""
    from snaps_rt_api.client import Client

    from snaps_rt.engine.cases import checked_id

    checked_id(case_id)
    return None if first_given(folder=folder, url=url) == "folder" else Client(url or "", token)


def _reading(folder: Path) -> Collection:
    from snaps_rt.engine.collection import Collection

    return Collection(folder)


def _apply(folder: Path, change: CaseCommand, action: str, *ids: int) -> Receipt:
    from snaps_rt.engine.resolver import Resolver

    with Resolver(folder) as resolver:
        _audit(folder, action, change.id, *ids)
        [receipt] = resolver.apply([change])
    if receipt.errors:
        raise SnapsError("; ".join(receipt.errors))
    return receipt


def _audit(folder: Path, action: str, *ids: int | str) -> None:
    from snaps_rt.audit import record_from_shell

    record_from_shell(folder, action, ids)
