"""What is written under each symbol."""

from typing import Final

from snaps_rt.pedigree.drawing.geometry import LABEL_WIDTH, Text, Tone
from snaps_rt.pedigree.drawing.wrapping import wrapped
from snaps_rt.pedigree.text import event_text
from snaps_rt.pedigree.views import Diagnosis, Relative

MOST_DIAGNOSES: Final = 4
MOST_CAUSE_LINES: Final = 6  # the site of a cancer often comes last


def label(relative: Relative, number: str, appearances: int, notes: list[str]) -> list[Text]:
    # The proband's arrow lies beside the first line, so that one is kept short.
    lines = [Text(number, "quiet"), *_lines(_short_name(relative), "name", 3)]
    if appearances > 1:
        lines.append(Text(f"drawn {appearances} times", "repeat"))
    lines += _life(relative)
    for diagnosis in _diagnosed_in_life(relative)[:MOST_DIAGNOSES]:
        lines += _lines(diagnosis_text(diagnosis), "plain", 2)
    if (more := len(_diagnosed_in_life(relative)) - MOST_DIAGNOSES) > 0:
        lines.append(Text(f"and {more} more"))
    for note in notes + ["added by hand"] * relative.added_by_hand:
        lines += _lines(note, "quiet", 2)
    return lines


def title(relative: Relative) -> str:
    events = [event_text(event) for event in (relative.birth, relative.death) if event]
    diagnoses = map(diagnosis_text, _diagnosed_in_life(relative))
    return "; ".join((f"{relative.name} ({relative.relation})", *events, *diagnoses))


def diagnosis_text(diagnosis: Diagnosis) -> str:
    age = "" if diagnosis.age is None else f" dx {diagnosis.age}"
    return f"{diagnosis.site}{age} ({diagnosis.status.replace('-', ' ')})"


def _diagnosed_in_life(relative: Relative) -> list[Diagnosis]:
    """The others only repeat the cause of death."""
    return [one for one in relative.diagnoses if one.status != "death-certificate"]


def _short_name(relative: Relative) -> str:
    """The lines already say whom a woman married, so she goes by her own surname if it is known."""
    if relative.surname or not relative.married_surnames:
        return " ".join(filter(None, (relative.forename, relative.surname))) or relative.name
    return f"{relative.forename or ''} (m. {relative.married_surnames[0]})"


def _life(relative: Relative) -> list[Text]:
    death = relative.death
    is_doubtful = relative.death_link is not None and relative.death_link.is_doubtful
    tone: Tone = "doubt" if is_doubtful else "plain"
    years = _years(relative)
    lines = _lines(years, "plain", 1)
    if death and death.event == "stillbirth":
        lines.append(Text("SB"))
    elif age := _age_at_death(relative):
        lines += _lines(age if years.startswith("d.") else f"d. {age}", tone, 2)
    elif not relative.deceased and relative.alive_at:
        year = relative.alive_at.year
        lines += [Text(f"alive in {year}")] * (year != relative.birth_year)
    if death and death.cause_of_death:
        lines += _lines(death.cause_of_death, tone, MOST_CAUSE_LINES)
    return lines + [Text("death uncertain", "doubt")] * is_doubtful


def _years(relative: Relative) -> str:
    recorded = relative.birth.year if relative.birth else None
    born = str(recorded or (f"c. {relative.birth_year}" if relative.birth_year else ""))
    died = relative.death.year if relative.death else None
    if born and died:
        return f"{born}\u2013{died}"
    return f"b. {born}" if born else f"d. {died}" if died else ""


def _age_at_death(relative: Relative) -> str | None:
    """Under a year, the certificate's "5 months" says more than 0."""
    if relative.age_at_death:
        return f"aged {relative.age_at_death}"
    stated = relative.death.age if relative.death else None
    if relative.age_at_death == 0 and (not stated or stated.isdigit()):
        return "under 1 y"
    return stated and f"aged {stated}"


def _lines(text: str, tone: Tone, most: int) -> list[Text]:
    return [Text(line, tone) for line in wrapped(text, LABEL_WIDTH, most)]
