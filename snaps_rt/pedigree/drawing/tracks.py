"""Stacks the level lines between two rows, so that none runs along another."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from snaps_rt.pedigree.drawing.geometry import Line

CLEARANCE: Final = 12  # between the ends of two lines on one track


class Span(NamedTuple):
    """A level line, by where other lines leave it."""

    upward: list[int]
    downward: list[int]


def stack(spans: Sequence[Span]) -> list[int]:
    """Each span's track, from 0 at the top, chosen so that few lines cross."""
    ends = [(min(up + down), max(up + down)) for up, down in spans]
    overlaps: list[list[int]] = [[] for _ in spans]
    waits_for: list[set[int]] = [set() for _ in spans]
    by_start = sorted(range(len(spans)), key=ends.__getitem__)
    for place, one in enumerate(by_start, 1):
        for other in by_start[place:]:
            if ends[other][0] > ends[one][1] + CLEARANCE:
                break
            overlaps[one].append(other)
            overlaps[other].append(one)
            above = _met(spans[one].downward, ends[other]) + _met(spans[other].upward, ends[one])
            below = _met(spans[other].downward, ends[one]) + _met(spans[one].upward, ends[other])
            if above != below:
                upper, lower = (one, other) if above < below else (other, one)
                waits_for[lower].add(upper)
    return _in_turn(overlaps, waits_for)


def _in_turn(overlaps: list[list[int]], waits_for: list[set[int]]) -> list[int]:
    tracks = [-1 if others else 0 for others in overlaps]
    waiting = [one for one, others in enumerate(overlaps) if others]
    while waiting:
        one = min(waiting, key=lambda one: len(waits_for[one]))
        waiting.remove(one)
        tracks[one] = 1 + max(tracks[other] for other in overlaps[one])
        for other in overlaps[one]:
            waits_for[other].discard(one)
    return tracks


def _met(places: list[int], ends: tuple[int, int]) -> int:
    return sum(ends[0] <= x <= ends[1] for x in places)


def mark_hops(lines: list[Line]) -> None:
    """A level line hops over each upright one, so that a crossing is never taken for a joint."""
    segments = [(line, start, end) for line in lines for start, end in pairwise(line.points)]
    uprights = sorted((a[0], *sorted((a[1], b[1]))) for _, a, b in segments if a[0] == b[0])
    places = [upright[0] for upright in uprights]
    for line, (x, y), (to_x, to_y) in segments:
        if y == to_y:
            passed = uprights[
                bisect_right(places, min(x, to_x)) : bisect_left(places, max(x, to_x))
            ]
            line.hops += [(at, y) for at, top, bottom in passed if top < y < bottom]
