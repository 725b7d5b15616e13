"""Checking that the gazetteer is what its commands give."""

from collections.abc import Iterator

from snaps_rt.commands import Locate
from snaps_rt.engine.locating import Places
from snaps_rt.engine.verify.survey import Survey


def gazetteer_faults(survey: Survey) -> Iterator[str]:
    given: Places = {}
    for _, command in survey.collection.commands():
        if isinstance(command, Locate):
            given |= command.places
    size, names = survey.vocabulary.gazetteer.size, sum(map(bool, given.values()))
    if size != names:
        yield f"the gazetteer's size is {size}, but its commands give {names}"
    for name, points in survey.collection.gazetteer_entries():
        if points != given.pop(name, None):
            yield f"the gazetteer differs from its commands on {name!r}"
    yield from (f"the gazetteer lacks {name!r}" for name, points in given.items() if points)
