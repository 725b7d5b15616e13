"""`snaps-rt anonymise`."""

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from snaps_rt.cli.load_options import open_inputs, reading_options
from snaps_rt.cli.options import EXISTING_FILE
from snaps_rt.display import counted
from snaps_rt.errors import SnapsError

if TYPE_CHECKING:
    from snaps_rt.anonymise.anonymiser import Outcome
    from snaps_rt.anonymise.revisions import Revisions
    from snaps_rt.cli.inputs import Inputs

BATCH_SIZE: Final = 4_000
NEW_FILE: Final = click.Path(dir_okay=False, path_type=Path)


@click.command("anonymise")
@reading_options
@click.option(
    "--output", required=True, type=NEW_FILE, help="JSON Lines; gzipped if it ends in .gz."
)
@click.option("--truth", type=EXISTING_FILE, help="Who is who in the input, as for `evaluate`.")
@click.option("--truth-output", type=NEW_FILE, help="Receives that truth, under the new ids.")
@click.option("--key", type=EXISTING_FILE, help="A secret that repeats a run. Random if not given.")
@click.option("--names", type=EXISTING_FILE, help="Public names: CSV of forename, sex and surname.")
@click.option(
    "-k",
    default=10,
    show_default=True,
    type=click.IntRange(min=2),
    metavar="N",
    help="How many must share a cause of death or an occupation for it to be kept.",
)
@click.option("--skip-refused", is_flag=True, help="Go on without entries that cannot be read.")
@click.option("--force", is_flag=True, help="Replace the output if it exists.")
def command(
    files: tuple[str, ...],
    output: Path,
    truth: Path | None,
    truth_output: Path | None,
    key: Path | None,
    names: Path | None,
    k: int,
    mapping: str | None,
    date_order: Any,
    encoding: str | None,
    skip_refused: bool,
    force: bool,
) -> None:
    """Write certificates with other names, places, dates and ids, for training and demonstration.

    A FILE is anything that `ingest` reads. Family shapes and name frequencies remain.
    """
    from snaps_rt.anonymise.anonymiser import TruthJob, anonymise
    from snaps_rt.anonymise.public import default_names, read_names
    from snaps_rt.anonymise.secret import Secret
    from snaps_rt.evaluate import read_truth

    if (truth is None) != (truth_output is None):
        raise click.UsageError("--truth and --truth-output go together.")
    if truth_output and truth_output.resolve() == output.resolve():
        raise click.UsageError("--output and --truth-output must be different files.")
    inputs = open_inputs(files, mapping, date_order, encoding)
    read_paths = [Path(each) for each in (*files, truth, key, names, mapping) if each]
    for path in filter(None, (output, truth_output)):
        _check_writable(path, read_paths, force=force)
    secret = Secret.from_file(key) if key else Secret()
    public = read_names(names) if names else default_names()
    truth_job = TruthJob(read_truth(truth), truth_output) if truth and truth_output else None
    # Millions of small objects live to the end, and the collector would walk them many times.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    revisions = _read(inputs, skip_refused=skip_refused)
    _report(anonymise(revisions, output, secret, public, k, truth_job), output)


def _check_writable(path: Path, read_paths: Iterable[Path], *, force: bool) -> None:
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise SnapsError(f"{path}: the output must be a file, so that it can be checked first")
    if not path.parent.is_dir():
        raise SnapsError(f"{path}: there is no folder {path.parent}")
    if not path.exists():
        return
    for each in read_paths:
        source = Path("/dev/stdin") if str(each) == "-" else each
        if source.exists() and source.samefile(path):
            raise SnapsError(f"{path} is an input; write to another file")
    if not force:
        raise SnapsError(f"{path} exists; choose another file, or add --force to replace it")


def _read(inputs: Inputs, *, skip_refused: bool) -> Revisions:
    from snaps_rt.anonymise.revisions import Revisions
    from snaps_rt.cli.progress import Report, texts

    revisions = Revisions()
    with Report(inputs, refused=None) as report:
        for batch in inputs.batches(BATCH_SIZE):
            report.record(batch, map(revisions.submit, texts(batch)))
    if report.exit_code == 1 and not skip_refused:
        raise SnapsError(
            "nothing was written, since a refused entry could be a correction or a retraction; "
            "mend the input, or add --skip-refused"
        )
    return revisions


def _report(outcome: Outcome, output: Path) -> None:
    lines = [f"Wrote {counted(outcome.certificates, 'certificate')} to {output}."]
    if outcome.dropped:
        fields = ", ".join(f"{field} {count:,}" for field, count in outcome.dropped.most_common())
        lines.append(f"Values dropped as private or unreadable: {fields}.")
    lines += [
        f"Checked {counted(outcome.values_checked, 'distinct value')} against the source's ids "
        f"and {counted(outcome.source_words, 'word')}: no name, place or id survives.",
        "Family shapes, intervals and name frequencies remain, and can identify a known family.",
    ]
    click.echo("\n".join(lines), err=True)
