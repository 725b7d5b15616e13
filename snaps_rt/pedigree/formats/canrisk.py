"""CanRisk 4, the file that cancer clinics load into their risk model."""

import re
from collections import defaultdict
from datetime import date
from typing import Final

from anyascii import anyascii

from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.formats import notes
from snaps_rt.pedigree.formats.canrisk_family import CanRiskFamily, Parents, lone_parents
from snaps_rt.pedigree.formats.canrisk_history import FIRST_YEAR, History
from snaps_rt.pedigree.formats.sexes import sexes_by_role
from snaps_rt.pedigree.views import Particulars, Pedigree, Sex

_GENES: Final = "BRCA1 BRCA2 PALB2 ATM CHEK2 BARD1 RAD51D RAD51C BRIP1 HOXB13".split()
_COLUMNS: Final = (
    *"FamID Name Target IndivID FathID MothID Sex MZtwin Dead Age Yob".split(),
    *"BC1 BC2 OC PRO PAN Ashkn".split(),
    *_GENES,
    "ER:PR:HER2:CK14:CK56",
)
_NOT_KNOWN: Final = ("0", *["0:0"] * len(_GENES), "0:0:0:0:0")  # ancestry, tests and pathology
_ID_LENGTH: Final = 7
_FAMILY_ID_LENGTH: Final = 13
_NAME_LENGTH: Final = 8


def as_canrisk(pedigree: Pedigree, today: date) -> tuple[str, list[str]]:
    sexes, sex_notes = sexes_by_role(pedigree.people)
    histories = {one.person: History(one, sexes[one.person], today) for one in pedigree.people}
    _check_target(histories[pedigree.person], sexes[pedigree.person])
    family = CanRiskFamily(pedigree, sexes)
    sheet = _Sheet(pedigree.person, family.parents)
    chosen = [relative for relative in pedigree.people if relative.person in family.parents]
    rows = [sheet.row(one, sexes[one.person], histories[one.person]) for one in chosen]
    lines = ["##CanRisk 4.0", "##" + "\t".join(_COLUMNS), *rows, *sheet.invented_rows()]
    remarks = [
        *family.notes,
        *sheet.notes(),
        *notes.bare_descent(pedigree),
        *sex_notes,
        *_history_notes({one.person: histories[one.person] for one in chosen}),
        *notes.about(
            (one.person for one in chosen if one.twin_group), "Twins are written as not identical"
        ),
        "Gene tests, pathology and Ashkenazi ancestry are not known, and written as 0.",
    ]
    return "".join(line + "\n" for line in lines), remarks


def _check_target(history: History, sex: Sex) -> None:
    needs = {
        "a sex": sex,
        f"a birth year of {FIRST_YEAR} or later": history.birth_year,
        "an age of 1 or more, at death or when last known alive": history.age,
    }
    if missing := [need for need, value in needs.items() if not value]:
        raise InvalidInputError(
            f"the person whose CanRisk file this is needs {' and '.join(missing)}; "
            "a case can add what no certificate gives"
        )


def _history_notes(histories: dict[int, History]) -> list[str]:
    concerned: dict[str, list[int]] = defaultdict(list)
    for person, history in histories.items():
        for remark in history.remarks:
            concerned[remark].append(person)
    return [note for remark, people in concerned.items() for note in notes.about(people, remark)]


class _Sheet:
    """Rows, under ids that are short enough."""

    def __init__(self, target: int, parents: dict[int, Parents]) -> None:
        self._target = target
        self._parents = parents
        self._family = f"F{notes.identifier(target)}"[:_FAMILY_ID_LENGTH]
        self._ids = {0: "0"} | {person: notes.identifier(person) for person in parents}
        self._renamed = [person for person, text in self._ids.items() if len(text) > _ID_LENGTH]
        self._ids |= {person: f"N{count}" for count, person in enumerate(self._renamed, 1)}
        self._invented = {
            couple: f"X{count}" for count, couple in enumerate(lone_parents(parents), 1)
        }

    def row(self, person: Particulars, sex: Sex, history: History) -> str:
        couple = self._parents[person.person]
        father, mother = (
            self._ids[one] if one else self._invented.get(couple, "0") for one in couple
        )
        name = re.sub("[^A-Za-z0-9]", "", anyascii(person.forename or "").strip().split(" ")[0])
        is_target = int(person.person == self._target)
        return self._line(
            *(name[:_NAME_LENGTH] or "NA", is_target, self._ids[person.person], father, mother),
            *(sex, 0, int(history.is_dead), history.age, history.birth_year, *history.cancers),
        )

    def invented_rows(self) -> list[str]:
        return [
            self._line("NA", 0, name, 0, 0, "F" if father else "M", *[0] * 9)
            for (father, _), name in self._invented.items()
        ]

    def notes(self) -> list[str]:
        return [
            *notes.about(
                (father or mother for father, mother in self._invented),
                "One partner (X1, X2 and so on) is invented for all the children of each of",
            ),
            *notes.about(self._renamed, "Renamed N1, N2 and so on, as their ids are too long"),
        ]

    def _line(self, *cells: object) -> str:
        return "\t".join(map(str, (self._family, *cells, *_NOT_KNOWN)))
