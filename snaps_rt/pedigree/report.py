"""A pedigree as one dated page for the clinic's file. It has no script, and loads nothing."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from typing import Final

from snaps_rt.display import counted
from snaps_rt.pedigree.coverage import Covered
from snaps_rt.pedigree.drawing import sheets
from snaps_rt.pedigree.drawing.geometry import Layout
from snaps_rt.pedigree.drawing.labels import diagnosis_text
from snaps_rt.pedigree.drawing.layout import lay_out
from snaps_rt.pedigree.drawing.markup import escaped
from snaps_rt.pedigree.drawing.svg import as_svg
from snaps_rt.pedigree.text import event_text
from snaps_rt.pedigree.views import DOUBTFUL_BELOW, Pedigree, Relative

_STYLE: Final = """
@page { size: A4 landscape; margin: 12mm }
body { font: 10pt/1.35 Helvetica, Arial, sans-serif; margin: 1.5em; color: #000 }
h1 { font-size: 16pt; margin: 0 } h2 { font-size: 12pt; margin: 1.2em 0 .4em; break-after: avoid }
h2 + p { break-after: avoid }
figure { margin: 1em 0; break-inside: avoid } figure > svg { max-width: 100%; height: auto }
table { border-collapse: collapse; font-size: 9pt } tr { break-inside: avoid }
th, td { border: 1px solid #bbb; padding: 2px 6px }
th, td { text-align: left; vertical-align: top; overflow-wrap: anywhere }
th, td:first-child { white-space: nowrap } th { background: #eee }
@media print { body { margin: 0 } figure > svg { max-height: 172mm } }
"""
# A server must allow this too, or the page is shown unstyled.
STYLE_POLICY: Final = f"style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
_CAUTION: Final = (
    "This report finds records; it gives no medical advice. Certificates were linked by a program, "
    "and causes of death are as transcribed. Check the certificates before relying on a line."
)
_BLOOD_SIDES: Final = {"none": "descendants"}

Numbered = list[tuple[str, Relative]]  # in the order of the drawing


def report(pedigree: Pedigree, coverage: list[Covered], today: date) -> str:
    layout = lay_out(pedigree)
    people = _numbered(pedigree, layout)
    sections = {
        "Drawing": _drawing(layout),
        "Affected relatives": _affected(pedigree),
        "Relatives": _relatives(people),
        "Doubtful links": _doubts(people),
        "Impossible ties": _impossible(people),
        "Citations": _citations(people),
        "What is left out": _list(_omissions(pedigree)),
        "Places and years covered": _coverage(coverage),
    }
    body = "".join(f"<h2>{name}</h2>\n{html}\n" for name, html in sections.items() if html)
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"/>\n'
        '<meta http-equiv="Content-Security-Policy"'
        f" content=\"default-src 'none'; {STYLE_POLICY}\"/>\n"
        f"<title>{escaped(layout.title)}, {today}</title>\n<style>{_STYLE}</style></head>\n<body>"
        f"<h1>{escaped(layout.title)}</h1>\n{_paragraph(_heading(pedigree, today))}"
        f"{_paragraph(_CAUTION)}\n{body}</body></html>\n"
    )


def _numbered(pedigree: Pedigree, layout: Layout) -> Numbered:
    people = {relative.person: relative for relative in pedigree.people}
    numbers = {symbol.person: symbol.number for symbol in layout.symbols}
    return [(number, people[person]) for person, number in numbers.items()]


def _heading(pedigree: Pedigree, today: date) -> str:
    size = counted(len(pedigree.people), "person", "people")
    return f"Made on {today.day} {today:%B %Y}. {size}, around person {pedigree.person}."


def _drawing(layout: Layout) -> str:
    whole = f"<figure>{as_svg(layout)}</figure>"
    if sheets.fits_one_sheet(layout):
        return whole
    parts = (
        f"<figure><figcaption>{place}</figcaption>{svg}</figure>"
        for place, svg in sheets.sheets(layout)
    )
    note = _paragraph("The drawing follows again, enlarged, in parts that overlap.")
    return f"{whole}<figure>{sheets.key_alone(layout)}</figure>{note}{''.join(parts)}"


def _affected(pedigree: Pedigree) -> str:
    if pedigree.condition is None:
        return ""
    header = ("Degree", "Side", "Affected", "Relatives", "With no cause of death or diagnosis")
    rows = [
        (one.degree, _BLOOD_SIDES.get(one.side, one.side), one.affected, one.relatives, one.unknown)
        for one in pedigree.affected
    ]
    return _paragraph(
        f"Blood relatives whose records match: {pedigree.condition}. "
        "Someone with no matching record may still have been affected."
    ) + _table(header, rows, "No blood relatives were found.")


def _relatives(people: Numbered) -> str:
    header = ("No.", "Id", "Name", "Relation", "Side", "Degree", "Birth", "Death", "Diagnoses")
    rows = [
        (
            number,
            one.person,
            one.name,
            one.relation,
            None if one.side == "none" else one.side,
            one.degree or None,
            event_text(one.birth) if one.birth else one.birth_year and f"c. {one.birth_year}",
            _fate(one),
            "; ".join(["Affected"] * one.affected + [*map(diagnosis_text, one.diagnoses)]),
        )
        for number, one in people
    ]
    return _table(header, rows, "")


def _fate(relative: Relative) -> str:
    if relative.death:
        return event_text(relative.death)
    if relative.deceased:
        return "died" if relative.age_at_death is None else f"died aged {relative.age_at_death}"
    fate = "none given" if relative.added_by_hand else "none found"
    return f"{fate}; alive on {relative.alive_at}" if relative.alive_at else fate


def _doubts(people: Numbered) -> str:
    """One row a link, since a whole branch may hang on it."""
    resting: dict[tuple[float, tuple[str, str], int], list[str]] = {}
    for number, one in people:
        for link, what in ((one.weakest_link, number), (one.death_link, f"the death of {number}")):
            if link and link.is_doubtful:
                key = (link.probability, link.certificates, link.person)
                resting.setdefault(key, []).append(what)
    names = {one.person: f"{number} {one.name}" for number, one in people}
    rows = [
        (
            f"{int(100 * odds)}%",
            names.get(who, f"person {who}"),
            " and ".join(pair),
            ", ".join(what),
        )
        for (odds, pair, who), what in sorted(resting.items())
    ]
    header = ("Probability", "That one person", "Is on both certificates", "Weakest link for")
    return _table(header, rows, f"No relative rests on a link below {DOUBTFUL_BELOW:.0%}.")


def _impossible(people: Numbered) -> str:
    rows = [(number, one.name, one.impossible) for number, one in people if one.impossible]
    note = _paragraph("Either a date was misread, or the link to the parent is wrong.")
    return note + _table(("No.", "Name", "By the dates"), rows, "") if rows else ""


def _citations(people: Numbered) -> str:
    rows: list[tuple[str | None, ...]] = []
    for number, one in people:
        rows += [
            (number, one.name, c.certificate_id, c.kind, c.role, c.date, c.place, c.source_url)
            for c in one.citations
        ]
        if one.added_by_hand:
            rows.append((number, one.name, "none: added by hand", *[None] * 5))
    header = ("No.", "Name", "Certificate", "Kind", "Named as", "Date", "Place", "Source")
    return _table(header, rows, "No certificates are cited.")


def _omissions(pedigree: Pedigree) -> Iterable[str]:
    if degree := pedigree.scope.degree:
        yield f"Relatives beyond degree {degree} were not sought."
    else:
        yield f"Relatives beyond {counted(pedigree.generations, 'generation')} were not sought."
    if pedigree.truncated:
        yield f"Only the nearest {len(pedigree.people):,} people are shown; there are more."
    if unknown := sum(
        not (one.deceased or one.death or one.added_by_hand) for one in pedigree.people
    ):
        yield (
            f"No death was found for {counted(unknown, 'person', 'people')}. "
            "That does not mean that they are alive."
        )
    yield "The drawing shortens long names and causes, which the table of relatives gives whole."
    yield "A death certificate gives no age at diagnosis, and may omit an earlier illness."


def _coverage(coverage: list[Covered]) -> str:
    rows = [
        (one.place, one.kind, _span(one.first_year, one.last_year), f"{one.certificates:,}")
        for one in coverage
    ]
    return _paragraph(
        "Events elsewhere or in other years cannot have been found, and these years may have gaps."
    ) + _table(("Place", "Kind", "Years", "Certificates"), rows, "The store has no record of them.")


def _span(first: int, last: int) -> str:
    return "undated" if not first else str(first) if first == last else f"{first}\u2013{last}"


def _table(header: Sequence[str], rows: Sequence[Sequence[object]], if_empty: str) -> str:
    if not rows:
        return _paragraph(if_empty)
    body = "".join(_row("td", row) for row in rows)
    # The attributes keep it legible where a policy blocks the style sheet.
    return (
        '<table border="1" cellpadding="3" cellspacing="0">'
        f"<thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def _row(tag: str, cells: Sequence[object]) -> str:
    texts = ["" if cell is None else escaped(str(cell)) for cell in cells]
    return f"<tr><{tag}>{f'</{tag}><{tag}>'.join(texts)}</{tag}></tr>\n"


def _list(items: Iterable[str]) -> str:
    return "<ul>" + "".join(f"<li>{escaped(item)}</li>" for item in items) + "</ul>"


def _paragraph(text: str) -> str:
    return f"<p>{escaped(text)}</p>"
