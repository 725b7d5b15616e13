"""Pairs off those who want to marry."""

from collections import deque

from snaps_rt.simulate.population import Resident

YEAR = 365
USUAL_GAP = 3 * YEAR  # by which the husband is older
# A match is judged in days of departure from the usual gap; another parish counts as this many.
DISTANCE = 5 * YEAR
WORST_MATCH = 11 * YEAR
HOPEFULS = 30  # of each sex; those who have waited longest give up


class Courtship:
    def __init__(self) -> None:
        self._waiting: dict[str, deque[Resident]] = {sex: deque(maxlen=HOPEFULS) for sex in "MF"}

    def match(self, suitor: Resident) -> Resident | None:
        """The best partner who is waiting. If there is none, the suitor waits instead."""
        own = self._waiting[suitor.who.sex]
        others = self._waiting["F" if suitor.who.sex == "M" else "M"]
        if suitor in own:
            own.remove(suitor)
        free = [other for other in others if other.present and not other.partner]
        best = min(free, key=lambda other: _mismatch(suitor, other), default=None)
        if best and _mismatch(suitor, best) < WORST_MATCH:
            others.remove(best)
            return best
        own.append(suitor)
        return None


def _mismatch(one: Resident, other: Resident) -> int:
    man, woman = (one, other) if one.who.sex == "M" else (other, one)
    if _too_close(man, woman):
        return WORST_MATCH
    apart = man.home.parish is not woman.home.parish
    return abs(woman.who.born - man.who.born - USUAL_GAP) + DISTANCE * apart


def _too_close(man: Resident, woman: Resident) -> bool:
    """Siblings and housemates may not marry. Cousins may."""
    his, hers = man.parents, woman.parents
    return his.father is hers.father or his.mother is hers.mother or man.home is woman.home
