"""Tables whose rows have a known entity: two public ones, and generated directories of any size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_lowercase, digits
from typing import NamedTuple

from snaps_rt.sheets.records import read_records
from snaps_rt.simulate.names import FORENAMES, any_surname

DUPLICATES = 0.25  # of the rows, as in the paper's directories
SUBURBS = 8_000
# Each file's column of entities, the part of it that names one, and its fields.
LAYOUTS = {
    "historical_50k.csv.gz": ("cluster", r".+", "first_name surname birth_place postcode_fake dob"),
    "febrl3.csv": ("rec_id", r"\d+", "given_name surname suburb postcode"),
}


class Row(NamedTuple):
    entity: str | int
    values: list[str]


@dataclass(frozen=True)
class Published:
    path: Path

    def __str__(self) -> str:
        return self.path.name.partition(".")[0]

    def rows(self) -> list[Row]:
        column, entity, fields = LAYOUTS[self.path.name]
        with self.path.open("rb") as file:
            records = read_records(file, column, fields.split(), None)
            rows = [Row(re.findall(entity, record.id)[0], record.values) for record in records]
        Random(1).shuffle(rows)
        return rows


@dataclass(frozen=True)
class Directory:
    """Forename, surname, suburb and postcode. A duplicate has one to three values changed."""

    size: int

    def __str__(self) -> str:
        return f"directory of {self.size:,}"

    def rows(self) -> list[Row]:
        random = Random(self.size)
        rows = list(_originals(random, round(self.size * (1 - DUPLICATES))))
        rows += [_duplicate(random, row) for row in random.choices(rows, k=self.size - len(rows))]
        random.shuffle(rows)
        return rows


def _originals(random: Random, count: int) -> Iterator[Row]:
    suburbs = [
        (f"{any_surname(random)}{random.choice(('', 'ville', ' park', 'ton'))}".lower(), str(code))
        for code in random.sample(range(1_000, 10_000), SUBURBS)
    ]
    for entity in range(count):
        is_usual = random.random() < 0.7
        forename = FORENAMES[random.choice("MF")].draw(random) if is_usual else any_surname(random)
        suburb = suburbs[int(SUBURBS * random.random() ** 2)]
        yield Row(entity, [forename.lower(), any_surname(random).lower(), *suburb])


def _duplicate(random: Random, original: Row) -> Row:
    values = list(original.values)
    for field in random.sample(range(len(values)), random.randint(1, 3)):
        values[field] = "" if random.random() < 0.1 else _mistyped(random, values[field])
    return Row(original.entity, values)


def _mistyped(random: Random, text: str) -> str:
    at, sign = (
        random.randrange(len(text)),
        random.choice(digits if text.isdigit() else ascii_lowercase),
    )
    before, here, after = text[:at], text[at], text[at + 1 :]
    edits = (after, sign + after, sign + here + after, after[:1] + here + after[1:])
    return before + random.choice(edits)
