"""Greedy merging under the paper's link and temporal constraints."""

import numpy as np

from benchmarks.baselines.graph import Graph, Numbers, Shares
from snaps_rt.commands import Settings
from snaps_rt.linking.constraints import obstacle
from snaps_rt.linking.link import NAMESAKE, Link
from snaps_rt.linking.paper import FORBIDDEN, PaperScorer
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person
from snaps_rt.store.table import Tables


class Clusters:
    """Every mention starts alone, in tables that have no store behind them."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._people = people = People(Tables(lambda key: None))
        for mention in graph.mentions.values():
            people.add(mention)
        collection = graph.collection
        self._scorer = PaperScorer(people, collection.vocabulary, collection.model, Settings())
        self._refused: set[tuple[int, int]] = set()

    def owners(self) -> Numbers:
        return np.array([self._people.owner(number) for number in range(self._graph.size)])

    def merge(self, scores: Shares, threshold: float) -> None:
        """The graph's pairs that reach the threshold, best first."""
        graph, owners = self._graph, self.owners()
        chosen = np.flatnonzero((scores >= threshold) & (owners[graph.left] != owners[graph.right]))
        chosen = chosen[np.argsort(-scores[chosen], kind="stable")]
        for left, right in np.stack([graph.left[chosen], graph.right[chosen]], axis=1).tolist():
            one, other = self._people.holder(left), self._people.holder(right)
            if one is other or (one.id, other.id) in self._refused:
                continue
            if self._allows(one, other):
                self._people.merge(one, other, Link(left, right, NAMESAKE, 0, []))
            else:
                self._refused.add((one.id, other.id))

    def _allows(self, one: Person, other: Person) -> bool:
        if obstacle(self._people, one, other):
            return False
        return self._scorer.namesake(one.profile, other.profile).total > FORBIDDEN / 2
