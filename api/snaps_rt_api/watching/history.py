"""The last day's activity, in a fixed number of steps at each of a few lengths."""

import math
import time
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Final, Literal

from msgspec import Struct

MAX_MINUTES: Final = 1440
MAX_POINTS: Final = 150
_STEP_SECONDS: Final = (1, 2, 10, 30, 180, 600)
_BIN_RATIO: Final = 1.04  # so a quantile is within 2%, and a step has a few hundred bins at most
_SHORTEST_MS: Final = 0.001

Counted = Literal["certificates", "merges", "splits", "rejected"]
Timed = Literal["query", "commit"]


class Latency(Struct):
    median: float
    p99: float


class Point(Struct):
    time: int  # Unix seconds, at the start of the step
    certificates: int
    merges: int
    splits: int
    rejected: int
    lag: int  # the most commands that were waiting at once
    query_ms: Latency | None
    commit_ms: Latency | None


class RejectCount(Struct):
    reason: str
    count: int


class Activity(Struct):
    step_seconds: int
    points: list[Point]  # oldest first; the last step is still under way
    rejects: list[RejectCount]  # since the start, commonest first


@dataclass(slots=True)
class _Step:
    start: int
    lag: int
    counts: Counter[Counted] = field(default_factory=Counter)
    bins: dict[Timed, Counter[int]] = field(default_factory=dict)

    def point(self) -> Point:
        return Point(
            time=self.start,
            certificates=self.counts["certificates"],
            merges=self.counts["merges"],
            splits=self.counts["splits"],
            rejected=self.counts["rejected"],
            lag=self.lag,
            query_ms=_latency(self.bins.get("query")),
            commit_ms=_latency(self.bins.get("commit")),
        )


class History:
    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._lag = 0
        self._reasons: Counter[str] = Counter()
        self._steps: dict[int, deque[_Step]] = {}
        self.start_afresh()

    def start_afresh(self) -> None:
        now = int(self._clock())
        self._reasons.clear()
        for seconds in _STEP_SECONDS:
            self._steps[seconds] = deque([_Step(now - now % seconds, self._lag)], MAX_POINTS)

    def count(self, what: Counted, number: int) -> None:
        for step in self._under_way():
            step.counts[what] += number

    def count_rejects(self, reason: str, number: int) -> None:
        self._reasons[reason] += number
        self.count("rejected", number)

    def time(self, what: Timed, seconds: float) -> None:
        index = round(math.log(max(1000 * seconds, _SHORTEST_MS), _BIN_RATIO))
        for step in self._under_way():
            if what not in step.bins:
                step.bins[what] = Counter()
            step.bins[what][index] += 1

    def note_lag(self, commands: int) -> None:
        """It holds until the next call."""
        for step in self._under_way():
            step.lag = max(step.lag, commands)
        self._lag = commands

    def activity(self, minutes: int) -> Activity:
        seconds = next(each for each in _STEP_SECONDS if 60 * minutes <= each * MAX_POINTS)
        steps = list(self._up_to_date(seconds, int(self._clock())))
        points = [step.point() for step in steps[-math.ceil(60 * minutes / seconds) :]]
        rejects = [RejectCount(*each) for each in self._reasons.most_common() if each[1]]
        return Activity(seconds, points, rejects)

    def _under_way(self) -> Iterator[_Step]:
        now = int(self._clock())
        return (self._up_to_date(seconds, now)[-1] for seconds in _STEP_SECONDS)

    def _up_to_date(self, seconds: int, now: int) -> deque[_Step]:
        """Steps in which nothing happened are made only now, so an idle service does no work."""
        steps, latest = self._steps[seconds], now - now % seconds
        if latest > steps[-1].start:
            first = max(steps[-1].start, latest - seconds * MAX_POINTS) + seconds
            steps.extend(_Step(start, self._lag) for start in range(first, latest + 1, seconds))
        return steps


def _latency(bins: Counter[int] | None) -> Latency | None:
    if not bins:
        return None
    indexes = sorted(bins)
    ranks = list(accumulate(bins[index] for index in indexes))

    def quantile(share: float) -> float:
        return round(_BIN_RATIO ** indexes[bisect_left(ranks, share * ranks[-1])], 3)

    return Latency(quantile(0.5), quantile(0.99))
