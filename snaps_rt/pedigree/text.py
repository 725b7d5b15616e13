"""A pedigree as indented text: ancestors, then siblings, then spouses and descendants."""

from typing import Final, NamedTuple

from snaps_rt.display import printable
from snaps_rt.pedigree.views import Event, Family, Pedigree, Relative, Summary

_ABBREVIATIONS: Final = {
    "birth": "b.",
    "baptism": "bapt.",
    "stillbirth": "stillborn",
    "death": "d.",
    "burial": "bur.",
    "marriage": "m.",
    "banns": "banns",
}


class _Branch(NamedTuple):
    label: str
    branches: list["_Branch"]


def as_text(pedigree: Pedigree) -> str:
    outline = _Outline(pedigree)
    person = pedigree.people[0]
    sections = {
        "Ancestors": outline.ancestors(person),
        "Siblings": outline.siblings(person),
        "Spouses and descendants": outline.descendants(person),
    }
    lines = [_particulars(person)]
    for title, branches in sections.items():
        if branches:
            lines += ["", title, *_drawn(branches, "")]
    if len(pedigree.people) == 1:
        lines += ["", "No relatives are known."]
    if pedigree.truncated:
        lines += ["", f"Only the nearest {len(pedigree.people):,} people are shown."]
    return "".join(printable(line) + "\n" for line in lines)


def event_text(event: Event) -> str:
    """Such as "d. 3 May 1901, Dornoch, aged 33, Phthisis"."""
    age = f"aged {event.age}" if event.age and event.kind == "death" else None
    details = ", ".join(filter(None, (event.date, event.place, age, event.cause_of_death)))
    return f"{_ABBREVIATIONS[event.event or event.kind]} {details or '(undated)'}"


class _Outline:
    """Where cousins have married, a person is met twice; their line is followed only once."""

    def __init__(self, pedigree: Pedigree) -> None:
        self._people = {relative.person: relative for relative in pedigree.people}
        self._families: dict[int, list[Family]] = {}
        for family in pedigree.families:
            for partner in family.partners:
                self._families.setdefault(partner, []).append(family)
        self._shown = {pedigree.person}

    def ancestors(self, person: Relative) -> list[_Branch]:
        branches = []
        for parent in (self._people[one] for one in (person.father, person.mother) if one):
            is_new = parent.person not in self._shown
            branches.append(_Branch(self._label(parent), self.ancestors(parent) if is_new else []))
        return branches

    def siblings(self, person: Relative) -> list[_Branch]:
        """Full siblings, and then each other union of a parent's, with its children."""
        own = {parent for parent in (person.father, person.mother) if parent}
        families = {id(one): one for parent in sorted(own) for one in self._families[parent]}
        full, half = [], []
        for family in families.values():
            children = [self._people[child] for child in family.children if child != person.person]
            branches = [_Branch(self._label(child), []) for child in children]
            if others := set(family.partners) - own:
                half.append(_Branch(self._label(self._people[min(others)], family), branches))
            else:
                full += branches
        return full + half

    def descendants(self, person: Relative) -> list[_Branch]:
        branches = []
        for family in self._families.get(person.person, []):
            spouses = [self._people[one] for one in family.partners if one != person.person]
            label = self._label(spouses[0], family) if spouses else ""
            children = [self._descendant(self._people[child]) for child in family.children]
            branches += [_Branch(label, children)] if spouses else children
        return branches

    def _descendant(self, child: Relative) -> _Branch:
        is_new = child.person not in self._shown
        return _Branch(self._label(child), self.descendants(child) if is_new else [])

    def _label(self, relative: Relative, family: Family | None = None) -> str:
        if relative.person in self._shown:
            return f"{relative.relation}: {relative.name} #{relative.person} (see above)"
        if family is None:  # a spouse may yet appear as a descendant, with a line to follow
            self._shown.add(relative.person)
        marriage = family.marriage if family else None
        return f"{relative.relation}: {_particulars(relative, marriage)}"


def _particulars(person: Summary, marriage: Event | None = None) -> str:
    events = "; ".join(event_text(one) for one in (person.birth, marriage, person.death) if one)
    return f"{person.name} #{person.person}  {events}".rstrip()


def _drawn(branches: list[_Branch], indent: str) -> list[str]:
    lines = []
    for position, branch in enumerate(branches, 1):
        fork, trunk = ("└─ ", "   ") if position == len(branches) else ("├─ ", "│  ")
        lines.append(indent + fork + branch.label)
        lines += _drawn(branch.branches, indent + trunk)
    return lines
