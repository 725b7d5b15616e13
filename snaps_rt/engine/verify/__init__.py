"""Checking that a store keeps every rule, and that its indexes and its feed agree with it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Final

import msgspec

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.verify.blocks import block_faults
from snaps_rt.engine.verify.cases import case_faults
from snaps_rt.engine.verify.doubts import doubt_faults
from snaps_rt.engine.verify.feed import feed_faults
from snaps_rt.engine.verify.gazetteer import gazetteer_faults
from snaps_rt.engine.verify.holdings import holding_faults
from snaps_rt.engine.verify.judgements import judgement_faults
from snaps_rt.engine.verify.persons import person_faults
from snaps_rt.engine.verify.search import search_faults
from snaps_rt.engine.verify.survey import Survey
from snaps_rt.store import keys

MOST_FAULTS: Final = 100
_HELD: Final = (
    "last_mention",
    "certificates",
    "births",
    "deaths",
    "marriages",
    "mentions",
    "people",
)


def verify(collection: Collection) -> list[str]:
    """The first faults in what is committed; none in a sound store. It writes nothing."""
    faults = list(islice(_faults(collection), MOST_FAULTS + 1))
    if len(faults) > MOST_FAULTS:
        faults[-1] = f"there are more than {MOST_FAULTS} faults, so the check stopped"
    return faults


def _faults(collection: Collection) -> Iterator[str]:
    try:
        yield from _checks(Survey(collection))
    except KeyError as error:
        yield f"the check stopped at a row that is missing: {error}"
    except msgspec.DecodeError as error:
        yield f"the check stopped at a row that cannot be read: {error}"


def _checks(survey: Survey) -> Iterator[str]:
    counted = Counter(dict.fromkeys(_HELD, 0))
    is_consistent = True
    for fault in holding_faults(survey, counted):
        is_consistent = False
        yield fault
    if not is_consistent:
        return  # the other checks follow mention numbers, and would only stumble
    counted["commands"] = survey.count(keys.COMMANDS)
    counted["judgements"] = survey.count(keys.JUDGEMENTS)
    yield from survey.total_faults(counted)
    yield from person_faults(survey)
    yield from judgement_faults(survey)
    yield from doubt_faults(survey)
    yield from feed_faults(survey)
    yield from case_faults(survey)
    yield from gazetteer_faults(survey)
    yield from block_faults(survey.collection)
    yield from search_faults(survey.collection)
