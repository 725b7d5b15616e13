"""The lines of a drawing. From the top, each row has its sibship lines, forks, arches and symbols.

Lines pass a row only between labels or at a place kept for them, so none can touch a symbol.
"""

from bisect import bisect_left
from typing import Final, NamedTuple

from snaps_rt.pedigree.drawing.chains import PARENT_OFFSETS
from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH, Line, Point, Symbol
from snaps_rt.pedigree.drawing.nodes import Descent, Node, Union
from snaps_rt.pedigree.drawing.spacing import outlet
from snaps_rt.pedigree.drawing.tracks import Span, stack

TRACK: Final = 14  # between one level line and the next
RISER: Final = 38  # from the centre of a symbol up to the lowest level line
FORK_DEPTHS: Final = (20, 60)  # the least and the most
ARCH_FOOT: Final = (29, -8)  # where an arch turns upward, from the centre of its first partner
ARCH_LANDING: Final = 16  # from where it comes down to its line of descent
SIDESTEPS: Final = (0, 4, -4, 8, -8, 10, -10)  # tried in turn, to avoid another family's line
APART: Final = 7  # upright lines this far apart are plainly two


class _Birth(NamedTuple):
    """One child, or those born together, and where they hang from the sibship line."""

    x: int
    descents: list[Descent]


class _Sibship(NamedTuple):
    union: Union
    outlet: int
    births: list[_Birth]


class Router:
    """Places rows from the top down, leaving above each the room that its lines need."""

    def __init__(self, symbols: dict[Node, Symbol], top: int) -> None:
        self.lines: list[Line] = []
        self.bottom = top
        self.has_twins = False
        self._symbols = symbols
        self._y = top

    def add_row(self, nodes: list[Node]) -> int:
        """Returns the y of its symbols."""
        sibships = _sibships(nodes)
        twins = [birth for one in sibships for birth in one.births if len(birth.descents) > 1]
        couples = [one for node in nodes for one in node.unions if one.partners[1:] == [node]]
        arches = [union for union in couples if union.arched]
        bars = self._reserve([Span([one.outlet], [at.x for at in one.births]) for one in sibships])
        forks = self._reserve_forks(twins)
        tops = self._reserve([Span([], [int(node.x) for node in one.partners]) for one in arches])
        parents_y, self._y = self._y, self.bottom + RISER
        symbols = [self._symbols[node] for node in nodes if node.relative]
        for symbol in symbols:
            symbol.y = self._y
        for sibship, y in zip(sibships, bars, strict=True):
            self._descend(sibship, parents_y, y, forks)
        arch_tops = dict(zip(arches, tops, strict=True))
        for union in couples:
            self._couple(union, arch_tops.get(union))
        self.has_twins |= bool(twins)
        self.bottom = max((symbol.bottom for symbol in symbols), default=self._y) + 4
        return self._y

    def _reserve(self, spans: list[Span], depth: int = TRACK) -> list[int]:
        """Takes a band of this depth for each track, and returns the foot of each span's band."""
        feet = [self.bottom + depth * (track + 1) for track in stack(spans)]
        self.bottom = max(feet, default=self.bottom)
        return feet

    def _reserve_forks(self, twins: list[_Birth]) -> dict[Descent, tuple[int, int]]:
        """The top and the foot of each twin's fork. A wide one is deeper, so that it slopes."""
        spans = [Span([birth.x], [*map(_inlet, birth.descents)]) for birth in twins]
        widest = max((max(span.downward) - min(span.downward) for span in spans), default=0)
        depth = min(max(FORK_DEPTHS), max(min(FORK_DEPTHS), widest // 8))
        feet = self._reserve(spans, depth + TRACK)
        return {
            descent: (foot - depth, foot)
            for birth, foot in zip(twins, feet, strict=True)
            for descent in birth.descents
        }

    def _couple(self, union: Union, arch_y: int | None) -> None:
        host, guest = (self._symbols[node] for node in union.partners)
        way = 1 if guest.x > host.x else -1
        points = [(host.x + way * host.reach(0), host.y)]
        if arch_y is not None:
            foot_x, foot_y = host.x + way * ARCH_FOOT[0], host.y + ARCH_FOOT[1]
            landing = int(outlet(union)) - way * ARCH_LANDING
            points = [(host.x + way * host.reach(ARCH_FOOT[1]), foot_y), (foot_x, foot_y)]
            points += [(foot_x, arch_y), (landing, arch_y), (landing, guest.y)]
        points.append((guest.x - way * guest.reach(0), guest.y))
        self.lines.append(Line(union.family, "couple", points, double=union.related))

    def _descend(
        self, sibship: _Sibship, parents_y: int, y: int, forks: dict[Descent, tuple[int, int]]
    ) -> None:
        union, x, births = sibship
        parent = union.partners[0]
        points = [(x, parents_y), (x, y)]
        if parent.relative is None:
            points.insert(0, (int(parent.x), parents_y))
        elif len(union.partners) == 1:
            points[0] = (x, self._symbols[parent].bottom + 2)
        dashed = all(descent.adopted for descent in union.descents)
        self.lines.append(Line(union.family, "descent", [*dict.fromkeys(points)], dashed=dashed))
        places = [x, *(birth.x for birth in births)]
        if min(places) < max(places):
            ends = [(min(places), y), (max(places), y)]
            self.lines.append(Line(union.family, "sibship", ends, dashed=dashed))
        for birth in births:
            if len(birth.descents) == 1:
                self._child(birth.descents[0], [(birth.x, y)])
                continue
            top, foot = forks[birth.descents[0]]
            apex = (birth.x, top)
            self.lines.append(Line(union.family, "descent", [(birth.x, y), apex]))
            for descent in birth.descents:
                self._child(descent, [apex, (_inlet(descent), foot)])

    def _child(self, descent: Descent, start: list[Point]) -> None:
        x, y = _inlet(descent), self._y
        if symbol := self._symbols.get(descent.child):
            y -= symbol.reach(x - symbol.x)
        line = Line(descent.union.family, "child", [*start, (x, y)])
        line.dashed, line.doubtful = descent.adopted, descent.doubtful
        self.lines.append(line)


def _sibships(children: list[Node]) -> list[_Sibship]:
    """No upright line may share its x with another family's, or the two would read as one."""
    descents = [descent for child in children for descent in child.descents]
    taken = sorted((_inlet(descent), descent.union.family) for descent in descents)
    unions = list(dict.fromkeys(descent.union for descent in descents))
    births = [_births(union, taken) for union in unions]
    taken += [(one.x, one.descents[0].union.family) for own in births for one in own]
    taken = sorted(set(taken))
    return [
        _Sibship(union, _outlet(union, own, taken), own)
        for union, own in zip(unions, births, strict=True)
    ]


def _births(union: Union, taken: list[tuple[int, int]]) -> list[_Birth]:
    together: dict[Descent | int, list[Descent]] = {}
    for descent in union.descents:
        group = descent if descent.twin_group is None else descent.twin_group
        together.setdefault(group, []).append(descent)
    births = []
    for descents in together.values():
        x = sum(map(_inlet, descents)) // len(descents)
        if len(descents) > 1:
            singles = [(at, -1) for at, _ in taken if at not in map(_inlet, descents)]
            x = _clearest([x + step for step in SIDESTEPS], union, singles)
            taken.insert(bisect_left(taken, (x, union.family)), (x, union.family))
        births.append(_Birth(x, descents))
    return births


def _outlet(union: Union, births: list[_Birth], taken: list[tuple[int, int]]) -> int:
    """A line that would miss the children, or just miss one, is moved along to meet them."""
    x, play = int(outlet(union)), _play(union)
    places = [birth.x for birth in births]
    reach = max(SIDESTEPS) if min(places) < x < max(places) else play
    straight = sorted((at for at in places if abs(at - x) <= reach), key=lambda at: abs(at - x))
    return _clearest(straight + [x + step for step in SIDESTEPS], union, taken)


def _play(union: Union) -> int:
    """How far its line of descent may be from the middle."""
    if len(union.partners) == 1 or union.arched:
        return max(SIDESTEPS)
    return int(abs(union.partners[0].x - union.partners[1].x) - LABEL_WIDTH) // 2 - 4


def _clearest(places: list[int], union: Union, taken: list[tuple[int, int]]) -> int:
    def room(x: int) -> int:
        near = taken[bisect_left(taken, (x - APART,)) : bisect_left(taken, (x + APART,))]
        return min((abs(at - x) for at, family in near if family != union.family), default=APART)

    return next((x for x in places if room(x) == APART), None) or max(places, key=room)


def _inlet(descent: Descent) -> int:
    return int(descent.child.x) + PARENT_OFFSETS[descent.child.descents.index(descent)]
