"""`snaps-rt ingest` beside Splink's batch run: whole processes, one after the other."""

import csv
from collections.abc import Iterator

from benchmarks.common.processes import PEERS, Run, run, snaps_rt
from benchmarks.common.report import megabytes, percent, print_setting, print_table
from benchmarks.common.sets import DataSet, add_peer_python, parser_of_sets
from benchmarks.common.stores import Scores, bytes_on_disk, score_links, score_store, scratch
from snaps_rt.engine.collection import Collection

HEADER = ("Set", "Linker", "Time", "A second", "Times Splink", "Peak memory", "On disk", "F*")


def ours(data: DataSet) -> tuple[Run, str, Scores]:
    with scratch() as store:
        ingest = snaps_rt("ingest", data.certificates, "--data", store)
        size = bytes_on_disk(store)
        with Collection(store) as collection:
            scores = score_store(data, collection)
    return ingest, f"{megabytes(size)}, {size / data.size:,.0f} B each", scores


def splink(data: DataSet, python: str) -> tuple[Run, str, Scores]:
    with scratch() as folder:
        links = folder / "links.csv"
        batch = run([python, PEERS / "splink_peer.py", data.certificates, links])
        with links.open(encoding="utf-8", newline="") as file:
            _, *rows = csv.reader(file)
    return batch, "-", score_links(data.truth(), ((key, role, who) for key, role, who in rows))


def compare(data: DataSet, python: str) -> Iterator[tuple[str, ...]]:
    results = {"Splink": splink(data, python), "snaps-rt": ours(data)}
    for linker, (process, disk, scores) in results.items():
        yield (
            f"{data.name} ({data.size:,})",
            linker,
            f"{process.seconds:.1f} s",
            f"{data.size / process.seconds:,.0f}",
            f"{results['Splink'][0].seconds / process.seconds:.2f}",
            megabytes(process.peak_memory),
            disk,
            percent(scores["all"].f_star),
        )


def main() -> None:
    parser = parser_of_sets(__doc__)
    add_peer_python(parser)
    options = parser.parse_args()
    print_setting()
    rows = (row for data in options.sets for row in compare(data, options.peer_python))
    print_table("Ingest", HEADER, rows)


if __name__ == "__main__":
    main()
