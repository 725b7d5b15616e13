"""Tables 3 and 4 of the SNAPS paper: the ablation, and the baselines.

The baselines are our own short versions, not their authors' code. Each unsupervised one is shown
at whichever of a few thresholds scores best against the truth. They compare all pairs of
namesakes, so they suit sets of up to some 20,000 certificates. As in the paper's graph, a pair is
considered only if both its names are alike, which bounds their recall.
"""

from collections.abc import Iterator

from benchmarks.baselines import supervised, unsupervised
from benchmarks.baselines.graph import Graph, Numbers
from benchmarks.common.report import measures, print_setting, print_table
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import Scores, linked, score_links, score_store
from benchmarks.common.true_persons import true_persons
from benchmarks.common.workers import workers
from snaps_rt.commands import Settings
from snaps_rt.evaluate import Truth

ROLE_PAIRS = ("Bp-Bp", "Bp-Dp", "all")
SCORERS = ("log-odds", "paper")
WHOLE = "Everything"
ABLATIONS = {
    WHOLE: (),
    "Without PROP-A and PROP-C": ("prop_a", "prop_c"),
    "Without AMB": ("amb",),
    "Without REL": ("rel",),
    "Without REF": ("ref",),
    "Without bootstrapping": ("bootstrap",),
    "Without second thoughts": ("second_thoughts",),
}
UNSUPERVISED = {
    "Attr-Sim": unsupervised.attr_sim,
    "Dep-Graph": unsupervised.dep_graph,
    "Rel-Cluster": unsupervised.rel_cluster,
}


def ablated(data: DataSet, scorer: str, switches: tuple[str, ...]) -> Scores:
    settings = Settings(scorer=scorer, **dict.fromkeys(switches, False))
    with linked(list(data.lines()), settings) as collection:
        return score_store(data, collection)


def baselines(data: DataSet) -> dict[str, Scores]:
    truth, results = data.truth(), {}
    with linked(list(data.lines())) as collection:
        graph = Graph(collection)
        for name, method in UNSUPERVISED.items():
            trials = {at: _score(truth, graph, clusters) for at, clusters in method(graph)}
            best = max(trials, key=lambda at: trials[at]["all"].f_star or 0)
            results[f"{name}, at {best}"] = trials[best]
        for name, clusters in supervised.classified(graph, true_persons(truth, collection)):
            results[f"Supervised: {name}"] = _score(truth, graph, clusters)
    return results


def _score(truth: Truth, graph: Graph, clusters: Numbers) -> Scores:
    links = (
        (key, role, clusters[number])
        for key, entry in graph.collection.entries()
        for role, number in entry.mentions.items()
    )
    return score_links(truth, links)


def _cells(scores: Scores) -> Iterator[str]:
    return (measures(scores[pair]) for pair in ROLE_PAIRS)


def report(data: DataSet) -> None:
    with workers(2) as pool:
        others = pool.submit(baselines, data)
        runs = {
            (scorer, name): pool.submit(ablated, data, scorer, switches)
            for scorer in SCORERS
            for name, switches in ABLATIONS.items()
        }
        print_table(
            f"Ablation on {data.name}: precision / recall / F*",
            ("Scorer", "Techniques", *ROLE_PAIRS),
            ((*what, *_cells(run.result())) for what, run in runs.items()),
        )
        ours = {f"snaps-rt, {scorer} scorer": runs[scorer, WHOLE].result() for scorer in SCORERS}
        print_table(
            f"Baselines on {data.name}: precision / recall / F*",
            ("Method", *ROLE_PAIRS),
            ((name, *_cells(scores)) for name, scores in (ours | others.result()).items()),
        )


def main() -> None:
    options = parser_of_sets(__doc__).parse_args()
    print_setting()
    for data in options.sets:
        report(data)


if __name__ == "__main__":
    main()
