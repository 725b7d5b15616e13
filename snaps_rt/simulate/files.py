"""Writes records as a file of certificates and a file of their truth."""

import csv
from collections.abc import Iterable
from gzip import GzipFile
from io import TextIOWrapper
from pathlib import Path

from snaps_rt.simulate.registrar import Record

CERTIFICATES = "certificates.jsonl.gz"
TRUTH = "truth.csv.gz"


def write(records: Iterable[Record], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (
        _compressed(folder / CERTIFICATES) as certificates,
        TextIOWrapper(_compressed(folder / TRUTH), encoding="utf-8", newline="") as truth_file,
    ):
        truth = csv.writer(truth_file, lineterminator="\n")
        truth.writerow(("certificate_id", "role", "person"))
        for record in records:
            certificates.write(record.json + b"\n")
            truth.writerows((record.certificate.id, *row) for row in record.truth.items())


def _compressed(path: Path) -> GzipFile:
    # With no time in its header, the same seed gives the same bytes.
    return GzipFile(path, "wb", compresslevel=3, mtime=0)
