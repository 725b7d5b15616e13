"""PED, as PLINK reads it: family, person, father, mother, sex and phenotype."""

from typing import Final

from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.formats.notes import identifier
from snaps_rt.pedigree.formats.sexes import sexes_by_role
from snaps_rt.pedigree.views import Pedigree

_SEXES: Final = {"M": "1", "F": "2", None: "0"}
_UNKNOWN: Final = "0"
_AFFECTED: Final = "2"


def as_ped(pedigree: Pedigree) -> tuple[str, list[str]]:
    """Nobody is written as unaffected: a death from one thing does not rule out another."""
    sexes, sex_notes = sexes_by_role(pedigree.people)
    rows = [
        (
            f"F{identifier(pedigree.person)}",
            identifier(relative.person),
            identifier(relative.father) if relative.father else _UNKNOWN,
            identifier(relative.mother) if relative.mother else _UNKNOWN,
            _SEXES[sexes[relative.person]],
            _AFFECTED if relative.affected else _UNKNOWN,
        )
        for relative in pedigree.people
    ]
    remarks = [
        "PED holds no names, dates, sources or childless couples.",
        *notes.bare_descent(pedigree),
        *sex_notes,
    ]
    return "".join("\t".join(row) + "\n" for row in rows), remarks
