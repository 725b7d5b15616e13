"""Everything that users call besides ingest and search: commands, routes and pages, on each set.

Nothing is warmed up, and each request is about other people. The pages need Chromium.
"""

import shutil
from random import Random

from benchmarks.common.processes import snaps_rt
from benchmarks.common.report import megabytes, milliseconds, print_setting, print_table
from benchmarks.common.server import serving
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import scratch
from benchmarks.doors.commands import time_commands
from benchmarks.doors.pages import time_pages
from benchmarks.doors.routes import Visitor

PARTS = ("routes", "pages", "commands")


def report(data: DataSet, parts: list[str], count: int, seed: int) -> None:
    title = f"on {data.name} ({data.size:,})"
    with scratch() as folder:
        store = folder / "store"
        ingest = snaps_rt("ingest", data.certificates, "--data", store)
        with serving(store) as client:
            visitor = Visitor(client, list(data.lines()), Random(seed), count)
            for part, timings in (
                ("routes", visitor.time_routes),
                ("pages", lambda: time_pages(visitor)),
            ):
                if part in parts:
                    rows = (
                        (what, milliseconds(seconds, 50), milliseconds(seconds, 100))
                        for what, seconds in timings()
                    )
                    print_table(f"{part.title()} {title}", ("What", "Median", "Slowest"), rows)
            people = visitor.people(2)
        if "commands" in parts:
            runs = (("`ingest`", ingest), *time_commands(store, people))
            rows = (
                (
                    what,
                    f"{run.seconds:.2f} s",
                    f"{run.seconds / ingest.seconds:.3f}",
                    megabytes(run.peak_memory),
                )
                for what, run in runs
            )
            print_table(f"Commands {title}", ("What", "Time", "Of ingest's", "Peak memory"), rows)


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--count", type=int, default=50, help="requests of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if "pages" in options.parts and not shutil.which("chromium"):
        parser.error("`chromium` is not on the PATH; install it, or leave `pages` out of --parts")
    print_setting()
    for data in options.sets:
        report(data, options.parts, options.count, options.seed)


if __name__ == "__main__":
    main()
