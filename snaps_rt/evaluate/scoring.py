"""Sets the persons that were found beside the true ones, mention by mention."""

from collections.abc import Callable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from snaps_rt.evaluate.measures import Score
from snaps_rt.evaluate.pairs import role_class, score_pairs
from snaps_rt.evaluate.relatives import score_relatives
from snaps_rt.evaluate.truth import Truth
from snaps_rt.linking.mention import ROLE_NAMES

# From a certificate's id to the id, above 0, of the person in each of its roles.
Links = Callable[[str], Mapping[str, int]]


class Evaluation(NamedTuple):
    scores: dict[str, Score]  # `all`, each role pair, and `relatives`
    mentions: int
    missing: int  # mentions that have truth but no person; each counts as a person of its own


def evaluate(truth: Truth, links: Links) -> Evaluation:
    """Mentions without truth are ignored."""
    mentions = len(truth.role)
    found = np.empty(mentions, np.int64)
    classes = np.empty(mentions, "U2")
    rows = zip(truth.certificate, range(mentions), truth.role, strict=True)
    for certificate, group in groupby(rows, itemgetter(0)):
        roles = {ROLE_NAMES[role]: row for _, row, role in group}
        persons = links(truth.certificate_ids[certificate])
        kind = _kind({*roles, *persons})
        for role, row in roles.items():
            found[row] = persons.get(role, -1 - row)
            classes[row] = role_class(kind, role)
    _, dense = np.unique(found, return_inverse=True)
    scores = score_pairs(classes, truth.person, dense)
    scores["relatives"] = score_relatives(truth, dense)
    return Evaluation(scores, mentions, missing=int((found < 0).sum()))


def _kind(roles: set[str]) -> str:
    if "child" in roles:
        return "birth"
    return "death" if "deceased" in roles else ""
