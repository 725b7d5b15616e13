"""Parents and children whose years cannot both be true. A date is misread, or a link is wrong."""

from typing import Final

from snaps_rt.pedigree.views import Particulars

YOUNGEST_PARENT: Final = 10
OLDEST_MOTHER: Final = 60
SLACK: Final = 5  # years either way, in a birth known from an age, a baptism or a vague date


def anachronism(child: Particulars, parent: Particulars, role: str) -> str | None:
    """What is said of the child. `role` is "father" or "mother"."""
    born, parent_born = _born(child), _born(parent)
    died, parent_died = _died(child), _died(parent)
    if died and parent_born and died < parent_born[0]:
        return f"died before their {role} was born"
    if born and parent_born and born[1] < parent_born[0] + YOUNGEST_PARENT:
        return f"born before their {role} was {YOUNGEST_PARENT}"
    if born and parent_born and role == "mother" and born[0] > parent_born[1] + OLDEST_MOTHER:
        return f"born after their mother was {OLDEST_MOTHER}"
    if born and parent_died and born[0] > parent_died + (role == "father"):
        return f"born after their {role} died"
    return None


def _born(person: Particulars) -> tuple[int, int] | None:
    """The earliest and the latest year."""
    birth, year = person.birth, person.birth_year
    if birth and birth.year and birth.event != "baptism":
        return birth.year, birth.year
    return (year - SLACK, min(year + SLACK, _died(person) or year + SLACK)) if year else None


def _died(person: Particulars) -> int | None:
    return person.death.year if person.death else None
