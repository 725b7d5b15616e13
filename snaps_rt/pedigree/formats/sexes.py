"""Genetics programs refuse a father who is not male, or a mother who is not female."""

from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.views import Relative, Sex


def sexes_by_role(people: list[Relative]) -> tuple[dict[int, Sex], list[str]]:
    """Each person's sex, and a note of any that being a parent has changed."""
    sexes: dict[int, Sex] = {relative.person: relative.sex for relative in people}
    for child in people:
        if child.father in sexes:
            sexes[child.father] = "M"
        if child.mother in sexes:
            sexes[child.mother] = "F"
    changed = [relative.person for relative in people if sexes[relative.person] != relative.sex]
    return sexes, notes.about(changed, "The sex is taken from being a father or a mother")
