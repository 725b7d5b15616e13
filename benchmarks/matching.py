"""The NAB paper's experiment: build on half of a table, then query with each other row and add it.

Recall is of the earlier rows of the query's entity that fit in ten places. Memory is what the
process gains by the end. In a large table only a sample of the rows is queried; all are added.
"""

import argparse
import gc
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil

from benchmarks.common.report import megabytes, milliseconds, percent, print_setting, print_table
from benchmarks.common.workers import workers
from benchmarks.matchers.methods import TOP, Dcc, Lsh, Nab, Ours, Sai
from benchmarks.matchers.tables import LAYOUTS, Directory, Published

Table = Published | Directory
Method = Callable[[int], Any]

# With the most rows that each is given, so that 16 GB is enough.
METHODS: dict[str, tuple[Method, float]] = {
    "snaps-rt": (Ours, float("inf")),
    "LSH (datasketch)": (Lsh, 1e6),
    "NAB as published": (Nab, 1e6),
    "DCC": (Dcc, float("inf")),
    "SAI": (Sai, 1e6),
}
GAMMAS = (10, 24, 50, 200, 500)
ALL_QUERIED_UP_TO = 100_000  # rows
SAMPLE = 4_000
HEADER = ("Recall", "Query, mean", "p99", "Add, mean", "Memory")


class Result(NamedTuple):
    recall: float
    queries: list[float]  # seconds
    adding: float
    memory: int

    def cells(self) -> tuple[str, ...]:
        mean, adding = (f"{1000 * each:,.2f} ms" for each in (np.mean(self.queries), self.adding))
        p99 = milliseconds(self.queries, 99)
        return percent(self.recall), mean, p99, adding, megabytes(self.memory)


def measure(method: Method, table: Table) -> Result:
    rows = table.rows()
    half = len(rows) // 2
    every = 1 if len(rows) <= ALL_QUERIED_UP_TO else half // SAMPLE
    queried = range(half, len(rows), every)
    seen: Counter[str | int] = Counter()
    possible = 0
    for number, row in enumerate(rows):
        possible += min(seen[row.entity], TOP) * (number in queried)
        seen[row.entity] += 1
    gc.disable()  # for every method alike: none makes cycles
    before, index = psutil.Process().memory_info().rss, method(len(rows[0].values))
    hits, queries, adding = 0, [], 0.0
    for number, (entity, values) in enumerate(rows):
        started = time.perf_counter()
        if number in queried:
            found = index.query(values)
            queries.append(time.perf_counter() - started)
            hits += sum(rows[each].entity == entity for each in found)
        index.add(number, values)
        if number < half:  # later, a query may have done some of its work
            adding += time.perf_counter() - started
    memory = psutil.Process().memory_info().rss - before
    return Result(hits / possible, queries, adding / half, memory)


def in_a_fresh_process(method: Method, table: Table) -> Result:
    with workers(1) as pool:
        return pool.submit(measure, method, table).result()


def compare(table: Table, names: list[str]) -> Iterator[tuple[str, ...]]:
    for name in names:
        method, most_rows = METHODS[name]
        if isinstance(table, Published) or table.size <= most_rows:
            yield name, *in_a_fresh_process(method, table).cells()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flat", type=Path, help=f"a folder with {' and '.join(LAYOUTS)}")
    parser.add_argument("--sizes", type=int, nargs="*", default=[35_000, 350_000, 3_500_000])
    parser.add_argument("--sweep", type=int, default=350_000, help="rows; 0 for no sweep of gamma")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    options = parser.parse_args()
    print_setting()
    published = [Published(options.flat / name) for name in LAYOUTS] if options.flat else []
    for table in (*published, *map(Directory, options.sizes)):
        print_table(str(table), ("Method", *HEADER), compare(table, options.methods))
    if options.sweep:
        table = Directory(options.sweep)
        results = (in_a_fresh_process(partial(Ours, gamma=gamma), table) for gamma in GAMMAS)
        rows = ((gamma, *result.cells()) for gamma, result in zip(GAMMAS, results, strict=True))
        print_table(f"snaps-rt by gamma, {table}", ("Gamma", *HEADER), rows)


if __name__ == "__main__":
    main()
