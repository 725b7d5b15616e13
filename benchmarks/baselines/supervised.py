"""In Magellan's place: the paper's four classifiers, each trained on labelled pairs.

Families are dealt into three folds. A pair touches at most two, and is judged by the model
trained on a third. So all pairs are tested, and none by a model that saw either family.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.baselines.clusters import Clusters
from benchmarks.baselines.graph import Graph, Numbers, Shares, components
from snaps_rt.linking.dating import YEAR

FOLDS = 3
TRAINING_PAIRS = 100_000  # at most, for each fold
# A fold holds a third of the true pairs, but only a ninth of the false ones.
_WEIGHTS = {False: FOLDS, True: 1}
CLASSIFIERS = {
    "SVM": LinearSVC(class_weight=_WEIGHTS),
    "Random forest": RandomForestClassifier(50, class_weight=_WEIGHTS, random_state=1),
    "Logistic regression": LogisticRegression(class_weight=_WEIGHTS, max_iter=1_000),
    "Decision tree": DecisionTreeClassifier(
        min_samples_leaf=10, class_weight=_WEIGHTS, random_state=1
    ),
}


def classified(graph: Graph, truth: dict[int, int]) -> Iterator[tuple[str, Numbers]]:
    """Each classifier's clusters. Its pairs are merged under constraints, the surest first."""
    who = np.arange(graph.size) + max(truth.values()) + 1  # without truth, a person apart
    who[list(truth)] = list(truth.values())
    folds = _folds(graph, who)[np.stack([graph.left, graph.right])]
    labelled = np.isin(graph.left, list(truth)) & np.isin(graph.right, list(truth))
    features, labels = _features(graph), who[graph.left] == who[graph.right]
    random = np.random.default_rng(1)
    for name, classifier in CLASSIFIERS.items():
        margins = np.zeros(len(labels))
        for fold in range(FOLDS):
            within = np.flatnonzero((folds == fold).all(axis=0) & labelled)
            training = random.permutation(within)[:TRAINING_PAIRS]
            model = clone(classifier).fit(features[training], labels[training])
            tested = (folds != fold).all(axis=0)
            margins[tested] = _margins(model, features[tested])
        clusters = Clusters(graph)
        clusters.merge(margins, 0)
        yield name, clusters.owners()


def _folds(graph: Graph, who: Numbers) -> Numbers:
    """A family is persons joined as partners. Joined by descent too, a district would be one."""
    partners = graph.relatives["partner"]
    paired = np.flatnonzero(partners)
    family = components(who[paired], who[partners[paired]], who.max() + 1)
    return np.random.default_rng(1).integers(FOLDS, size=family.max() + 1)[family[who]]


def _features(graph: Graph) -> Shares:
    """An unknown comparison is 0, and has a column that says so."""
    columns = []
    for comparison in _comparisons(graph):
        columns += [np.nan_to_num(comparison).astype(np.float32), np.isnan(comparison)]
    return np.stack(columns, axis=1)


def _comparisons(graph: Graph) -> Iterator[Shares]:
    pair = graph.left, graph.right
    for left, right in (pair, *graph.relative_pairs()):
        yield graph.likeness("forename", left, right)
        yield graph.likeness("surname", left, right)
    for field in ("middle_name", "home", "address", "trade", "wedding", "role"):
        yield graph.agreement(field, *pair)
    for field in ("era", "born_first", "first"):
        one, other = (graph.column(field)[side] for side in pair)
        yield np.where(one * other, np.log1p(abs(one - other) / YEAR), np.nan)
    yield graph.disambiguation()


def _margins(model: BaseEstimator, features: Shares) -> Shares:
    """Above 0 for a match."""
    if hasattr(model, "decision_function"):
        return model.decision_function(features)
    return model.predict_proba(features)[:, 1] - 0.5
