"""What an export dropped or had to invent. A note gives ids and no names, and is plain ASCII."""

from collections.abc import Iterable
from typing import Final

from snaps_rt.pedigree.views import Pedigree

_LISTED: Final = 12  # ids in one note, so that all the notes fit in an HTTP header


def about(people: Iterable[int], remark: str) -> list[str]:
    """One note, or none if it concerns nobody."""
    ids = [identifier(person) for person in dict.fromkeys(people)]
    more = f" and {len(ids) - _LISTED:,} more" if len(ids) > _LISTED else ""
    return [f"{remark}: {', '.join(ids[:_LISTED])}{more}."] if ids else []


def identifier(person: int) -> str:
    """Few formats allow a minus sign, so someone added by hand is H1, H2 and so on."""
    return str(person) if person > 0 else f"H{-person}"


def truncation(pedigree: Pedigree) -> list[str]:
    kept = len(pedigree.people)
    return [f"Only the nearest {kept:,} people are included."] if pedigree.truncated else []


def bare_descent(pedigree: Pedigree) -> list[str]:
    """For a format that knows only fathers and mothers."""
    families = pedigree.families
    fostered = [child for one in families for child in (*one.adopted, *one.stepchildren)]
    doubtful = [child for one in families for child in one.doubtful]
    return [
        *about(fostered, "Ties to adoptive and step parents are dropped"),
        *about(doubtful, "The tie to a parent is doubtful, which this format cannot show"),
    ]
