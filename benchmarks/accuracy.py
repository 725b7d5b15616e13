"""Accuracy with the default settings: by set, by order of arrival, and by stated probability."""

from typing import NamedTuple

from benchmarks.common.calibration import Bin, calibration
from benchmarks.common.orders import AS_GIVEN, ORDERS
from benchmarks.common.report import measures, percent, print_setting, print_table
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import Scores, linked, score_store
from benchmarks.common.workers import workers


class Outcome(NamedTuple):
    scores: Scores
    bins: list[Bin]


def link(data: DataSet, order: str) -> Outcome:
    with linked(ORDERS[order](list(data.lines()))) as collection:
        bins = calibration(data.truth(), collection) if order == AS_GIVEN else []
        return Outcome(score_store(data, collection), bins)


def print_sets(outcomes: dict[DataSet, Outcome]) -> None:
    print_table(
        "Precision / recall / F*",
        ("Set", "Certificates", "All pairs", "Relatives"),
        (
            (data.name, f"{data.size:,}", measures(scores["all"]), measures(scores["relatives"]))
            for data, (scores, _) in outcomes.items()
        ),
    )


def print_calibration(outcomes: dict[DataSet, Outcome]) -> None:
    print_table(
        "Calibration of links",
        ("Set", "Probability", "Links", "Mean stated, %", "Right, %"),
        (
            (data.name, each.span, f"{each.links:,}", percent(each.stated), percent(each.right))
            for data, (_, bins) in outcomes.items()
            for each in bins
        ),
    )


def order_row(data: DataSet, outcomes: list[Outcome]) -> tuple[str, ...]:
    f_stars = [outcome.scores["all"].f_star or 0 for outcome in outcomes]
    return data.name, *map(percent, f_stars), percent(max(f_stars) - min(f_stars))


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--no-orders", action="store_true", help="link each set once, as given")
    options = parser.parse_args()
    orders = [AS_GIVEN] if options.no_orders else list(ORDERS)
    print_setting()
    with workers(2) as pool:
        runs = {
            (data, order): pool.submit(link, data, order)
            for order in orders
            for data in options.sets
        }
        as_given = {data: runs[data, AS_GIVEN].result() for data in options.sets}
        print_sets(as_given)
        print_calibration(as_given)
        if not options.no_orders:
            rows = (
                order_row(data, [runs[data, order].result() for order in orders])
                for data in options.sets
            )
            print_table("All-pairs F* by order of arrival", ("Set", *orders, "Spread"), rows)


if __name__ == "__main__":
    main()
