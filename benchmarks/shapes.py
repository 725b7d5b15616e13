"""Awkward shapes of input, each as a ratio to ordinary certificates in the same run.

Each shape is made from the set's own certificates, and goes into a new store in its own process.
The trend is the rate of the last quarter over that of the second: near 1 if the cost is flat.
Give a set of 100,000 or more: from a smaller one, shapes repeat entries or are cut short.
"""

import json
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from msgspec.json import encode

from benchmarks.common.orders import Document, grouped_by_kind, revised, with_relatives_of
from benchmarks.common.report import print_setting, print_table
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import scratch, submit
from benchmarks.common.workers import workers
from snaps_rt.engine.resolver import Resolver

HEADER = ("Shape", "Certificates", "A second", "Times ordinary", "Trend", "Ordinary trend")
BATCH_SIZE = 250  # small, so that the least of the shapes still has a trend
NAME_FIELDS = ("forename", "surname", "maiden_surname", "other_surnames")
HOUSEHOLD_FIELDS = ("place", "address", "parents_marriage")
SURNAME = "MacDonald"


class Stream(NamedTuple):
    timed: list[Document]
    stored_first: tuple[Document, ...] = ()


def ordinary(data: DataSet, count: int) -> Stream:
    return Stream([json.loads(line) for line in islice(data.lines(), count)])


def one_surname(data: DataSet, count: int) -> Stream:
    stream = ordinary(data, count)
    for party in _parties(stream):
        party.pop("other_surnames", None)
        party.update({field: SURNAME for field in ("surname", "maiden_surname") if field in party})
    return stream


def nameless(data: DataSet, count: int) -> Stream:
    stream = Stream(_copies(ordinary(data, count).timed, count))
    for party in _parties(stream):
        for field in NAME_FIELDS:
            party.pop(field, None)
    return stream


def one_couple(data: DataSet, count: int) -> Stream:
    """Births that keep their own dates and the children's forenames."""
    documents = map(json.loads, data.lines())
    births = (each for each in documents if {"child", "father", "mother"} <= set(each["people"]))
    copies = _copies(list(islice(births, count)), count)
    first = copies[0]
    for birth in copies:
        birth.update({field: first.get(field) for field in HOUSEHOLD_FIELDS})
        birth["people"]["child"]["surname"] = first["people"]["father"].get("surname")
    return Stream([with_relatives_of(birth, first) for birth in copies])


def corrections(data: DataSet, count: int) -> Stream:
    """Every certificate is revised once, in random order, to name another's relatives."""
    stored, random = ordinary(data, count).timed, Random(1)
    of_kind = grouped_by_kind(stored)
    wrong = [with_relatives_of(each, random.choice(of_kind[each["kind"]])) for each in stored]
    return Stream([revised(each) for each in random.sample(wrong, len(wrong))], tuple(stored))


Shape = Callable[[DataSet, int], Stream]
SHAPES: dict[str, tuple[Shape, int]] = {
    "One surname for a whole district": (one_surname, 50_000),
    "Nameless entries": (nameless, 100_000),
    "The same couple on every certificate": (one_couple, 5_000),
    "A stream of corrections": (corrections, 20_000),
}


def batch_seconds(data: DataSet, shape: Shape, count: int, budget: float) -> list[float]:
    """It stops once the budget is spent, since a shape with quadratic cost might take days."""
    stream = shape(data, count)
    lines = [encode(document) for document in stream.timed]
    seconds: list[float] = []
    with scratch() as folder, Resolver(folder) as resolver:
        submit(resolver, map(encode, stream.stored_first))
        del stream  # or the garbage collector's sweeps of it would be timed too
        for end in range(BATCH_SIZE, len(lines) + 1, BATCH_SIZE):
            start = time.perf_counter()
            submit(resolver, lines[end - BATCH_SIZE : end])
            seconds.append(time.perf_counter() - start)
            if sum(seconds) > budget:
                break
    return seconds


def rows(data: DataSet, most: int, budget: float) -> Iterator[tuple[str, ...]]:
    with workers(1) as pool:
        usual = pool.submit(batch_seconds, data, ordinary, most, budget).result()
        yield _row("Ordinary", usual, usual, budget)
        for name, (shape, count) in SHAPES.items():
            seconds = pool.submit(batch_seconds, data, shape, min(count, most), budget).result()
            yield _row(name, seconds, usual[: len(seconds)], budget)


def _row(name: str, seconds: list[float], usual: list[float], budget: float) -> tuple[str, ...]:
    done = f"{len(seconds) * BATCH_SIZE:,}" + (", out of time" if sum(seconds) > budget else "")
    ratio = _rate(seconds) / _rate(usual)
    return name, done, f"{_rate(seconds):,.0f}", f"{ratio:.2f}", _trend(seconds), _trend(usual)


def _rate(seconds: list[float]) -> float:
    return len(seconds) * BATCH_SIZE / sum(seconds)


def _trend(seconds: list[float]) -> str:
    quarter = len(seconds) // 4
    if not quarter:
        return "-"
    return f"{_rate(seconds[-quarter:]) / _rate(seconds[quarter : 2 * quarter]):.2f}"


def _parties(stream: Stream) -> Iterator[Document]:
    return (party for each in stream.timed for party in each["people"].values() if party)


def _copies(documents: list[Document], count: int) -> list[Document]:
    """So many, under new ids, going round again if there are too few."""
    return [{**each, "id": str(key)} for key, each in enumerate(islice(cycle(documents), count))]


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--most", type=int, default=100_000, help="certificates of any shape")
    parser.add_argument("--budget", type=float, default=120, help="seconds for each shape")
    options = parser.parse_args()
    if min(options.most, *(data.size for data in options.sets)) < BATCH_SIZE:
        parser.error(f"a shape needs at least {BATCH_SIZE} certificates")
    print_setting()
    for data in options.sets:
        title = f"Awkward shapes, made from {data.name}"
        print_table(title, HEADER, rows(data, options.most, options.budget))


if __name__ == "__main__":
    main()
