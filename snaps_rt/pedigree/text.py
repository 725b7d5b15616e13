"""A pedigree as indented text: ancestors, then siblings, spouses and descendants, and the rest."""

from typing import Final, NamedTuple

from snaps_rt.display import printable
from snaps_rt.pedigree.kinship import Kinship
from snaps_rt.pedigree.views import (
    AffectedCount,
    Event,
    Family,
    Particulars,
    Pedigree,
    Relative,
    WeakLink,
)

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
    branches: list[_Branch]


def as_text(pedigree: Pedigree) -> str:
    outline = _Outline(pedigree)
    person = pedigree.people[0]
    sections = {
        "Ancestors": outline.ancestors(person),
        "Siblings": outline.siblings(person),
        "Spouses and descendants": outline.descendants(person),
        "Other relatives": outline.others(),
        f"Blood relatives with {pedigree.condition}": _counts(pedigree),
    }
    lines = [_particulars(person) + _marks(person)]
    for title, branches in sections.items():
        if branches:
            lines += ["", title, *_drawn(branches, "")]
    if len(pedigree.people) == 1:
        lines += ["", "No relatives are known."]
    if pedigree.truncated:
        lines += ["", f"Only the nearest {len(pedigree.people):,} people are shown."]
    return _page(lines)


def kinship_text(kinship: Kinship) -> str:
    one, other = map(_named, kinship.people)
    if kinship.relation is None:
        limit = " among their nearer connections" if kinship.truncated else ""
        return _page([f"No tie between {one} and {other} was found{limit}."])
    if kinship.degree == 0:
        return _page([f"Both are {one}."])
    nearness = _nearness(kinship.degree, kinship.side) if kinship.degree else "not by blood"
    first, *rest = kinship.path
    lines = [f"{other} is the {kinship.relation} of {one} ({nearness}).", "", _particulars(first)]
    for step in rest:
        mark = f"  [impossible: child {step.impossible}]" if step.impossible else ""
        lines.append(f"└─ {step.tie}: {_particulars(step)}{mark}")
    if kinship.weakest_link:
        lines += ["", f"Weakest link: {_link_text(kinship.weakest_link)}"]
    return _page(lines)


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
        self._named = {pedigree.person}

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

    def others(self) -> list[_Branch]:
        """Whoever has not been named yet, the nearest first."""
        rest = [one for one in self._people.values() if one.person not in self._named]
        return [_Branch(self._label(one, relation=_with_side(one)), []) for one in rest]

    def _descendant(self, child: Relative) -> _Branch:
        is_new = child.person not in self._shown
        return _Branch(self._label(child), self.descendants(child) if is_new else [])

    def _label(self, relative: Relative, family: Family | None = None, relation: str = "") -> str:
        self._named.add(relative.person)
        if relative.person in self._shown:
            return f"{relative.relation}: {_named(relative)} (see above)"
        if family is None:  # a spouse may yet appear as a descendant, with a line to follow
            self._shown.add(relative.person)
        marriage = family.marriage if family else None
        return (
            f"{relation or relative.relation}: {_particulars(relative, marriage)}{_marks(relative)}"
        )


def _particulars(person: Particulars, marriage: Event | None = None) -> str:
    facts = [event_text(one) for one in (person.birth, marriage, person.death) if one]
    facts += [one.text for one in person.diagnoses if one.status != "death-certificate"]
    return f"{_named(person)}  {'; '.join(facts)}".rstrip()


def _named(person: Particulars) -> str:
    return f"{person.name} #{person.person}"


def _marks(relative: Relative) -> str:
    links = {"link": relative.weakest_link, "link to the death": relative.death_link}
    doubts = [(name, link) for name, link in links.items() if link and link.is_doubtful]
    marks = ["affected"] * relative.affected + ["twin"] * bool(relative.twin_group)
    marks += ["added by hand"] * relative.added_by_hand
    marks += [f"doubtful {name}, {link.probability:.0%}" for name, link in doubts]
    marks += [f"impossible: {relative.impossible}"] * bool(relative.impossible)
    return "".join(f"  [{mark}]" for mark in marks)


def _with_side(relative: Relative) -> str:
    is_one_sided = relative.side in ("maternal", "paternal")
    return f"{relative.side} {relative.relation}" if is_one_sided else relative.relation


def _counts(pedigree: Pedigree) -> list[_Branch]:
    return [_Branch(_count_text(row), []) for row in pedigree.affected]


def _count_text(row: AffectedCount) -> str:
    unknown = f"; no cause or diagnosis known for {row.unknown}" if row.unknown else ""
    return f"{_nearness(row.degree, row.side)}: {row.affected} of {row.relatives}{unknown}"


def _nearness(degree: int, side: str) -> str:
    return f"degree {degree}" + {"none": "", "both": ", both sides"}.get(side, f", {side}")


def _link_text(link: WeakLink) -> str:
    certificates = " and ".join(link.certificates)
    return f"{link.probability:.1%} that {certificates} both name #{link.person}"


def _page(lines: list[str]) -> str:
    return "".join(printable(line) + "\n" for line in lines)


def _drawn(branches: list[_Branch], indent: str) -> list[str]:
    lines = []
    for position, branch in enumerate(branches, 1):
        fork, trunk = ("└─ ", "   ") if position == len(branches) else ("├─ ", "│  ")
        lines.append(indent + fork + branch.label)
        lines += _drawn(branch.branches, indent + trunk)
    return lines
