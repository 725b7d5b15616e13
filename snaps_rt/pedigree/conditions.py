"""Who has a chosen condition, by the records. Nothing here is medical advice."""

import re
from collections import defaultdict
from typing import Final

from anyascii import anyascii

from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.cancers import SITES, UNSPECIFIED, site_named
from snaps_rt.pedigree.views import AffectedCount, Particulars, Relative, Side

MAX_LENGTH: Final = 200
_WORD: Final = re.compile(r"[a-z0-9]+")


class Condition:
    """Alternatives, parted by commas: a cancer's site, "cancer", or words to look for."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InvalidInputError(f"`condition` may have at most {MAX_LENGTH} characters")
        self._sites: set[str] = set()
        self._phrases: list[str] = []
        labels = [self._add(term.strip()) for term in text.split(",") if _spaced(term)]
        if not labels:
            raise InvalidInputError("`condition` needs a site such as breast, or words to look for")
        self.label = " or ".join(dict.fromkeys(labels))

    def affects(self, person: Particulars) -> bool:
        texts = [diagnosis.site for diagnosis in person.diagnoses]
        if self._sites and any(site_named(text) in self._sites for text in texts):
            return True
        if person.death and person.death.cause_of_death:
            texts.append(person.death.cause_of_death)
        return any(phrase in _spaced(text) for phrase in self._phrases for text in texts)

    def _add(self, term: str) -> str:
        site = None if term.startswith('"') else site_named(term)
        if term.lower() == "cancer":
            self._sites.update(SITES)
            return "cancer"
        if site and (site != UNSPECIFIED or term == UNSPECIFIED):
            self._sites.add(site)
            return SITES[site].label
        self._phrases.append(_spaced(term))
        return term.strip('"')


def count_affected(people: list[Relative]) -> list[AffectedCount]:
    """Blood relatives only, and not the person themselves."""
    groups: dict[tuple[int, Side], list[Relative]] = defaultdict(list)
    for relative in people:
        if relative.degree:
            groups[relative.degree, relative.side].append(relative)
    return [
        AffectedCount(
            degree,
            side,
            affected=sum(relative.affected for relative in group),
            relatives=len(group),
            unknown=sum(map(_is_unrecorded, group)),
        )
        for (degree, side), group in sorted(groups.items())
    ]


def _is_unrecorded(relative: Relative) -> bool:
    return not (relative.diagnoses or (relative.death and relative.death.cause_of_death))


def _spaced(text: str) -> str:
    """Each word after a space, so that a phrase is found only where a word starts."""
    return "".join(f" {word}" for word in _WORD.findall(anyascii(text).lower()))
