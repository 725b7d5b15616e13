"""How often true matches disagree in this collection, learned from its own sure links.

A field is counted only when the link would be sure without it, so that it cannot vouch for itself.
"""

from typing import Final

from snaps_rt.linking.evidence import SURE, Evidence, weight
from snaps_rt.linking.outcomes import OUTCOMES
from snaps_rt.linking.rows import Generation
from snaps_rt.store import keys
from snaps_rt.store.table import Table, Tables, unpacker

BELIEF: Final = 40  # how many observations the starting beliefs are worth
MEMORY: Final = 5_000  # a group's counts are scaled back to this, to follow a change of source
RAREST: Final = 0.0003
FIRST_GENERATION: Final = 50


class Model:
    """Weights change only at fixed command numbers: often at first, and then more rarely."""

    def __init__(self, tables: Tables) -> None:
        self._table: Table[Generation] = tables.open(keys.LEARNED, 2, unpacker(Generation))
        self._generation = _first_generation()
        self._paused = True
        self.weights = self._generation.weights

    def begin(self, command: int) -> None:
        generation = self._table.get(0) or _first_generation()
        if command >= generation.until:
            generation.until = command + min(max(command // 4, FIRST_GENERATION), 50_000)
            generation.weights = _weights(generation.counts)
            _fade(generation.counts)
        self._table.put(0, generation)
        self._generation = generation
        self._paused = False
        self.weights = generation.weights

    def pause(self) -> None:
        """Until the next command. Links made on second thoughts have mostly been counted once."""
        self._paused = True

    def read(self) -> None:
        """Take up the stored weights, for a reader."""
        self.weights = (self._table.get(0) or _first_generation()).weights

    def learn(self, evidence: Evidence, score: int) -> None:
        if self._paused:
            return
        counts, notes = self._generation.counts, evidence.notes
        for position in range(0, len(notes), 2):
            if score - notes[position + 1] >= SURE:
                counts[notes[position]] += 1


def _first_generation() -> Generation:
    counts = [0] * len(OUTCOMES)
    return Generation(FIRST_GENERATION, counts, _weights(counts))


def _group_totals(counts: list[int]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for outcome, count in zip(OUTCOMES, counts, strict=True):
        totals[outcome.group] = totals.get(outcome.group, 0) + count
    return totals


def _weights(counts: list[int]) -> list[int]:
    totals = _group_totals(counts)
    weights = []
    for outcome, count in zip(OUTCOMES, counts, strict=True):
        m = (count + BELIEF * outcome.m) / (totals[outcome.group] + BELIEF)
        worth = weight(max(m, RAREST) / outcome.u)
        if outcome.name in ("yes", "no"):
            # However common a contradiction proves, it is no argument for a link.
            worth = min(worth, 0) if outcome.name == "yes" else max(worth, 0)
        weights.append(worth)
    return weights


def _fade(counts: list[int]) -> None:
    totals = _group_totals(counts)
    for code, outcome in enumerate(OUTCOMES):
        if totals[outcome.group] > MEMORY:
            counts[code] = counts[code] * MEMORY // totals[outcome.group]
