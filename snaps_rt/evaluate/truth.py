"""Reads a truth file: CSV with a row for each mention whose person is known."""

import csv
import gzip
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.mention import ROLE_CODES, ROLE_NAMES

COLUMNS = ("certificate_id", "role", "person")

Numbers = NDArray[np.int64]


class Truth(NamedTuple):
    """Three columns with a row for each mention, ordered by certificate id and then by role."""

    certificate_ids: list[str]
    certificate: Numbers  # index into `certificate_ids`
    role: Numbers  # index into ROLE_NAMES
    person: Numbers  # counted from 0

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str, object]]) -> Truth:
        """From rows of certificate id, role and person. A row may be repeated."""
        certificates: dict[str, int] = {}
        persons: dict[object, int] = {}
        cells = array("q")
        for certificate_id, role, person in rows:
            cells.append(certificates.setdefault(certificate_id, len(certificates)))
            cells.append(ROLE_CODES[role])
            cells.append(persons.setdefault(person, len(persons)))
        ids = sorted(certificates)
        table = np.array(cells, np.int64).reshape(-1, 3)
        table[:, 0] = np.argsort([certificates[key] for key in ids])[table[:, 0]]
        truth = cls(ids, *np.unique(table, axis=0).T)
        _check_one_person_each(truth)
        return truth

    @property
    def slot(self) -> Numbers:
        """Certificate and role as one ascending number."""
        return self.certificate * len(ROLE_NAMES) + self.role


def read_truth(path: Path) -> Truth:
    """The file may be gzipped. A row whose person is blank is a mention with no truth."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            truth = Truth.of(_rows(file))
    except UnicodeDecodeError:
        raise InvalidInputError(f"{path}: the text is not UTF-8; save it as UTF-8 CSV") from None
    except (InvalidInputError, csv.Error, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InvalidInputError(f"{path}: {error}") from None
    if not truth.certificate_ids:
        raise InvalidInputError(f"{path}: no row names a person")
    return truth


def _rows(file: TextIO) -> Iterator[tuple[str, str, str]]:
    header = file.readline()
    reader = csv.reader(chain([header], file), delimiter=_separator(header), skipinitialspace=True)
    names = ["_".join(name.lower().split()) for name in next(reader, [])]
    if any(names.count(column) != 1 for column in COLUMNS):
        raise _bad_header()
    positions = [names.index(column) for column in COLUMNS]
    for row in reader:
        if not "".join(row).strip():
            continue
        if len(row) <= max(positions) or any(row[len(names) :]):
            raise InvalidInputError(
                f"line {reader.line_num} has {len(row)} columns, not {len(names)}"
            )
        certificate_id, role, person = (row[position].strip() for position in positions)
        if role.lower() not in ROLE_CODES:
            raise InvalidInputError(f"line {reader.line_num}: {role!r} is not a role")
        if person:
            yield certificate_id, role.lower(), person


def _separator(header: str) -> str:
    try:
        return csv.Sniffer().sniff(header, delimiters=",;\t|").delimiter
    except csv.Error:
        raise _bad_header() from None


def _bad_header() -> InvalidInputError:
    return InvalidInputError(f"line 1 must name each of the columns {', '.join(COLUMNS)} once")


def _check_one_person_each(truth: Truth) -> None:
    for row in np.flatnonzero(np.diff(truth.slot) == 0):
        role, key = ROLE_NAMES[truth.role[row]], truth.certificate_ids[truth.certificate[row]]
        raise InvalidInputError(f"the {role} of {key!r} is given as two different people")
