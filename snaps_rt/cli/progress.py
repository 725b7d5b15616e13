"""What a load tells its user, on standard error: a bar, each refusal, and a closing summary."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final, Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from snaps_rt.certificates.files import Piece
from snaps_rt.cli.inputs import Inputs
from snaps_rt.commands import Receipt
from snaps_rt.display import counted, printable
from snaps_rt.sheets.refused import RefusedFolder

REFUSALS_SHOWN: Final = 20
WARNING_KINDS_SHOWN: Final = 5
WARNING_KINDS_KEPT: Final = 1_000

_STATUS_WORDS: Final = {
    "accepted": "accepted",
    "sent": "sent",
    "unchanged": "unchanged",
    "stale": "stale",
    "conflict": "in conflict",
    "rejected": "rejected",
}
# Warnings are of one kind if they differ only in these: fields, quoted values and numbers.
_PARTICULARS: Final = re.compile(r"""`[^`]*\.|"[^"]*"|'[^']*'|\d+""")


def texts(batch: Iterable[Piece]) -> list[bytes]:
    """What there is to submit in a batch."""
    return [piece.text for piece in batch if not piece.problem]


class Report:
    """Use it as a context manager. The summary is printed however the load ends."""

    def __init__(self, inputs: Inputs, refused: Path | None, *, verbose: bool = False) -> None:
        self._inputs = inputs
        self._refused = None if refused is None else RefusedFolder(refused)
        self._verbose = verbose
        self._statuses: Counter[str] = Counter()
        self._refusals = 0
        self._failed = False
        self._submitted = 0
        self._warnings: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._started = time.monotonic()
        self._console = Console(stderr=True, soft_wrap=True)
        self._bar = Progress(
            BarColumn(),
            TaskProgressColumn(),
            "{task.description}",
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=inputs.size)

    @property
    def exit_code(self) -> int:
        """0 if nothing was refused, 2 if no certificate was even found, and otherwise 1."""
        if not self._submitted:
            return 2
        return 1 if self._refusals or self._failed else 0

    def record(self, batch: Sequence[Piece], receipts: Iterable[Receipt] | None) -> None:
        """Count a batch, given a receipt for each of its `texts`, or None if it was only sent."""
        answers = None if receipts is None else iter(receipts)
        for piece in batch:
            if piece.problem:
                self._statuses["rejected"] += bool(piece.line)
                self._refuse(piece, piece.problem)
                continue
            self._submitted += 1
            if answers is None:
                self._statuses["sent"] += 1
            else:
                self._record_receipt(piece, next(answers))
        description = counted(self._statuses.total(), "certificate")
        self._bar.update(self._task, completed=self._inputs.position, description=description)

    def record_failures(self, messages: Iterable[str]) -> None:
        """Of what is in no file, such as an update's retractions."""
        for message in messages:
            self._failed = True
            self._say(message)

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *failure: object) -> None:
        if self._console.is_terminal:
            self._bar.stop()
        if not self._verbose:
            self._summarise_remarks()
        self._summarise_sheets()
        if self._submitted:
            self._say(self._summary())

    def _record_receipt(self, piece: Piece, receipt: Receipt) -> None:
        self._statuses[receipt.status] += 1
        if receipt.is_refusal:
            about = f"{receipt.status} {receipt.id}" if receipt.id else receipt.status
            self._refuse(piece, ": ".join([about, *receipt.errors]))
        for warning in receipt.warnings:
            self._warn(piece, warning)

    def _refuse(self, piece: Piece, reason: str) -> None:
        self._refusals += 1
        if self._verbose or self._refusals <= REFUSALS_SHOWN:
            self._say(f"{piece.where}: {reason}")
        if self._refused is not None:
            try:
                self._refused.rows.add(piece, reason)
            except OSError as error:  # which is no reason to stop the load
                self._say(f"cannot write the refused rows: {error}; see --refused")
                self._refused = None

    def _warn(self, piece: Piece, warning: str) -> None:
        if self._verbose:
            self._say(f"{piece.where}: warning: {warning}")
        kind = _PARTICULARS.sub("", warning)
        if kind not in self._examples and len(self._examples) < WARNING_KINDS_KEPT:
            self._examples[kind] = f"{piece.where}: {warning}"
        self._warnings[kind if kind in self._examples else ""] += 1

    def _summarise_remarks(self) -> None:
        if self._refusals > REFUSALS_SHOWN:
            self._say(f"... and {self._refusals - REFUSALS_SHOWN:,} more; --verbose lists all")
        if self._warnings:
            self._say(f"{counted(self._warnings.total(), 'warning')} (--verbose lists all):")
        for kind, count in self._warnings.most_common(WARNING_KINDS_SHOWN):
            if kind:
                self._say(f"{count:>9,} like {self._examples[kind]}")

    def _summarise_sheets(self) -> None:
        findings = self._inputs.reader.findings
        for note in findings.notes:
            self._say(note)
        if findings.skipped:
            self._say(f"Skipped {counted(findings.skipped, 'row')} with nothing but a number.")
        if shares := " and ".join(findings.shares_read()):
            self._say(f"Could read {shares}.")
        if self._refused is not None:
            self._refused.close()
            for path in self._refused.paths:
                self._say(f"Refused rows are in {path}, to be mended and loaded again.")

    def _summary(self) -> str:
        seconds = max(time.monotonic() - self._started, 0.001)
        total = self._statuses.total()
        outcomes = ", ".join(
            f"{self._statuses[status]:,} {words}"
            for status, words in _STATUS_WORDS.items()
            if self._statuses[status]
        )
        rate = f" ({total / seconds:,.0f} a second)" if total >= 1_000 else ""
        return f"{counted(total, 'certificate')} in {seconds:.1f} s{rate}: {outcomes}"

    def _say(self, message: str) -> None:
        self._console.out(printable(message), highlight=False)
