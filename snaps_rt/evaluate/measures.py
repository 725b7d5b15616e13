"""Precision, recall and F*."""

from typing import NamedTuple


class Score(NamedTuple):
    """Counts of links. A measure is None where there is nothing to take a share of."""

    true: int
    found: int
    correct: int

    @property
    def precision(self) -> float | None:
        return self._share_of(self.found)

    @property
    def recall(self) -> float | None:
        return self._share_of(self.true)

    @property
    def f_star(self) -> float | None:
        """TP / (TP + FP + FN)."""
        return self._share_of(self.true + self.found - self.correct)

    def _share_of(self, whole: int) -> float | None:
        return self.correct / whole if whole else None
