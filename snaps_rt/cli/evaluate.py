"""`snaps-rt evaluate`."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from snaps_rt.cli.options import EXISTING_FILE, data_option
from snaps_rt.errors import SnapsError

if TYPE_CHECKING:
    from snaps_rt.engine.collection import Collection
    from snaps_rt.evaluate import Score

MEASURES = ("precision", "recall", "f_star")


@click.command("evaluate")
@click.option(
    "--truth",
    "truth_path",
    required=True,
    type=EXISTING_FILE,
    metavar="FILE",
    help="CSV, perhaps gzipped, with the columns certificate_id, role and person.",
)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def command(truth_path: Path, folder: Path, as_json: bool) -> None:
    """Score a store's links against known truth: precision, recall and F* by role pair."""
    from snaps_rt.engine.collection import Collection
    from snaps_rt.evaluate import evaluate, read_truth

    with Collection(folder) as collection:
        scores, mentions, missing = evaluate(read_truth(truth_path), partial(_links, collection))
    if missing == mentions:
        raise SnapsError(f"none of the mentions in {truth_path} is in the store at {folder}")
    if missing:
        click.echo(
            f"warning: the store lacks {missing:,} of the {mentions:,} mentions in {truth_path}; "
            "each counts as a person of its own",
            err=True,
        )
    click.echo(_json(scores) if as_json else _table(scores))


def _links(collection: Collection, certificate_id: str) -> dict[str, int]:
    entry = collection.register.entry(certificate_id)
    mentions = entry.mentions.items() if entry else ()
    owners = {role: collection.people.owner(number) for role, number in mentions}
    return {role: person for role, person in owners.items() if person > 0}


def _json(scores: dict[str, Score]) -> str:
    fields = ("true", "found", "correct", *MEASURES)
    return json.dumps(
        {name: {field: getattr(score, field) for field in fields} for name, score in scores.items()}
    )


def _table(scores: dict[str, Score]) -> str:
    from snaps_rt.evaluate.pairs import ROLE_PAIRS

    meanings = {"all": "any two mentions", **ROLE_PAIRS, "relatives": "events out to first cousins"}
    lines = [f"{'':9}{'true links':>13}{'P':>8}{'R':>8}{'F*':>8}"]
    for name, score in scores.items():
        shares = "".join(_percentage(getattr(score, measure)).rjust(8) for measure in MEASURES)
        lines.append(f"{name:9}{score.true:13,}{shares}  {meanings[name]}")
    return "\n".join(lines)


def _percentage(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.2f}"
