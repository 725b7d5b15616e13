"""The time to draw a pedigree as SVG, for random families of several sizes."""

import argparse

from benchmarks.common.report import milliseconds, print_setting, print_table
from benchmarks.common.timing import latencies
from snaps_rt.pedigree.drawing import draw
from snaps_rt.pedigree.drawing.layout import lay_out
from tests.pedigree.drawn_families import random_pedigree

HEADER = ("People", "Unions within the family", "Median", "Slowest", "Repeated", "Crossings")
SIZES = (30, 300, 2_000)
LOOPS = (0, 0.15)


def measure(size: int, loops: float, count: int) -> tuple[str, ...]:
    pedigrees = [random_pedigree(seed, size, loops) for seed in range(count)]
    seconds = latencies(draw, pedigrees)
    layouts = [lay_out(pedigree) for pedigree in pedigrees]
    repeated = sum(len({one.person for one in each.symbols if one.repeated}) for each in layouts)
    crossings = sum(len(line.hops) for layout in layouts for line in layout.lines)
    return (
        f"{size:,}",
        f"{loops:.0%}",
        milliseconds(seconds, 50),
        milliseconds(seconds, 100),
        f"{repeated / count:,.1f}",
        f"{crossings / count:,.1f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="families of each kind")
    options = parser.parse_args()
    print_setting()
    rows = (measure(size, loops, options.count) for size in SIZES for loops in LOOPS)
    print_table(f"Drawing, {options.count} families a row; counts are means", HEADER, rows)


if __name__ == "__main__":
    main()
