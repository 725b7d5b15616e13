"""A large set streamed into one `snaps-rt ingest`: does it slow down, and what does it cost?

A tenth is timed by when the pipe took its last certificate. The process reads a batch or two
ahead, so a tenth must be many batches long, and the first is flattered.
"""

import time
from collections.abc import Iterator
from itertools import islice, pairwise

from benchmarks.common.processes import snaps_rt
from benchmarks.common.questions import Questions
from benchmarks.common.report import megabytes, milliseconds, print_setting, print_table
from benchmarks.common.server import serving
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import bytes_on_disk, scratch
from benchmarks.common.timing import latencies

SEARCHES = 3_000
FEWEST_FOR_TENTHS = 200_000


def by_tenths(data: DataSet, marks: list[float]) -> Iterator[bytes]:
    """The set's lines. The time is added to `marks` before, between and after the tenths."""
    lines = (line + b"\n" for line in data.lines())
    marks.append(time.perf_counter())
    for start, end in pairwise(data.size * tenth // 10 for tenth in range(11)):
        yield from islice(lines, end - start)
        marks.append(time.perf_counter())


def print_tenths(data: DataSet, marks: list[float]) -> None:
    if data.size < FEWEST_FOR_TENTHS:
        print(f"The rate by tenth needs at least {FEWEST_FOR_TENTHS:,} certificates.\n")
        return
    rates = [data.size / 10 / (end - start) for start, end in pairwise(marks)]
    print_table(
        f"Rate by tenth of {data.name} ({data.size:,})",
        ("Tenth", "A second", "Times the second tenth"),
        ((n, f"{rate:,.0f}", f"{rate / rates[1]:.2f}") for n, rate in enumerate(rates, 1)),
    )


def report(data: DataSet) -> None:
    asked = Questions(data).mixed(SEARCHES)
    marks: list[float] = []
    with scratch() as store:
        ingest = snaps_rt("ingest", "-", "--data", store, stdin=by_tenths(data, marks))
        size = bytes_on_disk(store)
        print_tenths(data, marks)
        with serving(store) as client:
            client.expect_certificates(data.size)
            seconds = latencies(client.search, asked)
    figures = {
        "Whole process": f"{ingest.seconds:,.0f} s",
        "Certificates a second": f"{data.size / ingest.seconds:,.0f}",
        "Peak memory": megabytes(ingest.peak_memory),
        "On disk": megabytes(size),
        "Bytes a certificate": f"{size / data.size:,.0f}",
        "Search over HTTP, median": milliseconds(seconds, 50),
        "Search over HTTP, p99": milliseconds(seconds, 99),
    }
    print_table(f"The whole of {data.name} ({data.size:,})", ("What", "Figure"), figures.items())


def main() -> None:
    parser = parser_of_sets(__doc__, required=False)
    parser.add_argument("--simulate", type=int, metavar="N", help="a set to make first, untimed")
    options = parser.parse_args()
    if not options.sets and not options.simulate:
        parser.error("give a SET or --simulate N")
    print_setting()
    for data in options.sets:
        report(data)
    if options.simulate:
        with scratch() as folder:
            data = DataSet(folder / "simulated")
            snaps_rt("simulate", "--out", data.folder, "--certificates", options.simulate)
            report(data)


if __name__ == "__main__":
    main()
