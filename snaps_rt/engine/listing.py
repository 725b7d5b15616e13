"""Search results as text."""

from snaps_rt.display import printable
from snaps_rt.engine.answers import Hit, Results
from snaps_rt.pedigree.text import event_text


def results_text(results: Results) -> str:
    """For each person, a line with their score, id and name, and then what tells them apart."""
    lines = []
    for hit in results.results:
        lines.append(f"{hit.score:5.1f}%  {hit.name} #{hit.person}{_inexact(hit)}")
        lines += [f"        {line}" for line in (_events(hit), _relatives(hit)) if line]
    return "".join(printable(line) + "\n" for line in lines)


def _inexact(hit: Hit) -> str:
    inexact = {field: match for field, match in hit.matches.items() if match != "exact"}
    notes = [f"{field.replace('_', ' ')} {match}" for field, match in inexact.items()]
    return f"  ({', '.join(notes)})" if notes else ""


def _events(hit: Hit) -> str:
    events = [event for event in (hit.birth, hit.death) if event]
    texts = [event_text(event) for event in events]
    matched = hit.matched
    if all(event.certificate_id != matched.certificate_id for event in events):
        role = f"{matched.role.replace('_', ' ')} on a {matched.kind} certificate"
        texts.append(", ".join(filter(None, (role, matched.date, matched.place))))
    return "; ".join(texts)


def _relatives(hit: Hit) -> str:
    names = {"father": hit.father_name, "mother": hit.mother_name}
    names |= {"spouse": hit.spouse_name, "partner": hit.partner_name}
    return "; ".join(f"{relation} {name}" for relation, name in names.items() if name)
