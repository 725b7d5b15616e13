"""How a case's family differs from that in its last report."""

from collections.abc import Callable
from zlib import crc32

import msgspec
from msgspec import Struct

from snaps_rt.commands import NoteReport, Reported
from snaps_rt.display import printable
from snaps_rt.pedigree.cases.overlay import Today
from snaps_rt.pedigree.views import Pedigree, Relative


class Changed(Struct):
    person: int  # today's id, unless they were removed
    name: str | None  # None if they are no longer anywhere
    relation: str
    fields: list[str] = []  # what was altered


class Changes(Struct):
    since: str | None  # the date of the last report; with none, everyone is `added`
    added: list[Changed]
    removed: list[Changed]
    altered: list[Changed]

    @property
    def ids(self) -> list[int]:
        return [each.person for each in self.added + self.removed + self.altered]


def reported(relative: Relative) -> Reported:
    facts = {
        "name": (relative.forename, relative.surname, relative.married_surnames),
        "sex": relative.sex,
        "birth": (relative.birth, relative.birth_year),
        "death": (relative.death, relative.deceased, relative.age_at_death),
        "alive_at": relative.alive_at,
        "diagnoses": relative.diagnoses,
        "affected": relative.affected,
    }
    checksums = {field: crc32(msgspec.json.encode(fact)) for field, fact in facts.items()}
    return Reported(relative.person, relative.relation, relative.father, relative.mother, checksums)


def changes(
    report: NoteReport | None,
    pedigree: Pedigree,
    today: Today,
    name_of: Callable[[int], str | None],
) -> Changes:
    """A new id, after a merge, does not make someone a new relative."""
    found = Changes(report.date if report else None, [], [], [])
    unmatched = {relative.person: relative for relative in pedigree.people}
    for before in report.relatives if report else ():
        relative = unmatched.pop(today(before.person), None)
        if relative is None:
            found.removed.append(Changed(before.person, name_of(before.person), before.relation))
        elif fields := _altered(before, reported(relative), today):
            found.altered.append(Changed(relative.person, relative.name, relative.relation, fields))
    found.added = [Changed(each.person, each.name, each.relation) for each in unmatched.values()]
    return found


def changes_text(found: Changes) -> str:
    lines = []
    for action in ("added", "removed", "altered"):
        for each in getattr(found, action):
            fields = f" ({', '.join(each.fields)})" if each.fields else ""
            lines.append(
                f"{action} {each.relation}: {each.name or '(gone)'} #{each.person}{fields}"
            )
    return "".join(printable(line) + "\n" for line in lines)


def _altered(before: Reported, now: Reported, today: Today) -> list[str]:
    ties = {
        "relation": (before.relation, now.relation),
        "father": (before.father and today(before.father), now.father),
        "mother": (before.mother and today(before.mother), now.mother),
    }
    facts = {field: (old, now.checksums.get(field, old)) for field, old in before.checksums.items()}
    return [field for field, (old, new) in (ties | facts).items() if old != new]
