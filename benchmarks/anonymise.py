"""How well anonymised certificates link beside their originals, and what anonymising costs."""

import resource
import subprocess
import sys

from benchmarks.common.report import percent, print_setting, print_table
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import linked, score_store, scratch
from snaps_rt.simulate.files import CERTIFICATES, TRUTH


def f_star(data: DataSet) -> str:
    with linked(list(data.lines())) as collection:
        return percent(score_store(data, collection)["all"].f_star)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def anonymised_row(data: DataSet, key: int, *, link: bool) -> tuple[str, ...]:
    with scratch() as folder:
        (folder / "key").write_text(f"benchmark key number {key}")
        command = [sys.executable, "-m", "snaps_rt", "anonymise", data.certificates]
        command += ["--output", folder / CERTIFICATES, "--key", folder / "key"]
        command += ["--truth", data.folder / TRUTH, "--truth-output", folder / TRUTH]
        before = processor_seconds()
        subprocess.run(command, check=True)
        seconds = processor_seconds() - before
        return data.name, str(key), f_star(DataSet(folder)) if link else "-", f"{seconds:.0f} s"


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--keys", type=int, nargs="+", default=[1, 2], metavar="N")
    parser.add_argument("--no-link", action="store_true", help="only time the anonymiser")
    parser.add_argument("--no-original", action="store_true", help="do not link the originals")
    options = parser.parse_args()
    print_setting()
    if not (options.no_link or options.no_original):
        originals = ((data.name, f_star(data)) for data in options.sets)
        print_table("Originals", ("Set", "F*"), originals)
    rows = (
        anonymised_row(data, key, link=not options.no_link)
        for data in options.sets
        for key in options.keys
    )
    print_table("Anonymised", ("Set", "Key", "F*", "Processor time"), rows)


if __name__ == "__main__":
    main()
