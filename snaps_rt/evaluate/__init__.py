"""Scores links against known truth."""

from snaps_rt.evaluate.measures import Score
from snaps_rt.evaluate.scoring import Evaluation, evaluate
from snaps_rt.evaluate.truth import Truth, read_truth

__all__ = ["Evaluation", "Score", "Truth", "evaluate", "read_truth"]
