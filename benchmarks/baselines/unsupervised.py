"""Attr-Sim, Dep-Graph and Rel-Cluster. Each gives the cluster of every mention, by threshold."""

from collections.abc import Iterator

import numpy as np

from benchmarks.baselines.clusters import Clusters
from benchmarks.baselines.graph import Graph, Numbers, Shares, components, mean_of_known
from snaps_rt.linking.paper import BOOTSTRAP_THRESHOLD, similarity

ROUNDS = 3  # of scoring again with the merges so far
RELATIONAL_WEIGHT = 0.5

Trials = Iterator[tuple[float, Numbers]]


def attr_sim(graph: Graph) -> Trials:
    """Pairs are judged on their own attributes, and then closed transitively."""
    scores = graph.atomic(graph.left, graph.right)
    for threshold in (0.99, 0.95, 0.85, 0.75):
        chosen = scores >= threshold
        yield threshold, components(graph.left[chosen], graph.right[chosen], graph.size)


def dep_graph(graph: Graph) -> Trials:
    """After Dong et al.: a merge raises the pairs that depend on it. Ambiguity is ignored."""
    own, relatives = graph.atomic(graph.left, graph.right), _relatives_alike(graph)
    for threshold in (0.99, 0.9, 0.8, 0.7, 0.6):
        clusters = Clusters(graph)
        for _ in range(ROUNDS):
            merged = _relatives_merged(graph, clusters)
            clusters.merge(mean_of_known([own, *np.maximum(relatives, merged)]), threshold)
        yield threshold, clusters.owners()


def rel_cluster(graph: Graph) -> Trials:
    """After Bhattacharya and Getoor: names weighed by ambiguity, and neighbours in common."""
    atomic = graph.atomic(graph.left, graph.right)
    attributes = np.vectorize(similarity)(atomic, graph.disambiguation())
    seeds = np.minimum(atomic, mean_of_known(_relatives_alike(graph)))
    for threshold in (0.75, 0.6, 0.45, 0.4, 0.35, 0.3):
        clusters = Clusters(graph)
        clusters.merge(seeds, BOOTSTRAP_THRESHOLD)
        for _ in range(ROUNDS):
            shared = np.nan_to_num(mean_of_known(_relatives_merged(graph, clusters)))
            scores = (1 - RELATIONAL_WEIGHT) * attributes + RELATIONAL_WEIGHT * shared
            clusters.merge(scores, threshold)
        yield threshold, clusters.owners()


def _relatives_alike(graph: Graph) -> list[Shares]:
    """For each relation; NaN where either of a pair names no such relative."""
    return [
        np.where(left * right, graph.atomic(left, right), np.nan)
        for left, right in graph.relative_pairs()
    ]


def _relatives_merged(graph: Graph, clusters: Clusters) -> list[Shares]:
    owners = clusters.owners()
    return [
        np.where(left * right, owners[left] == owners[right], np.nan)
        for left, right in graph.relative_pairs()
    ]
