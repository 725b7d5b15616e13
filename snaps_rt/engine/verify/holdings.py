"""Checking that persons, the owner table and the register agree on who holds each mention."""

from array import array
from collections import Counter
from collections.abc import Iterator

from snaps_rt.engine.verify.survey import Survey
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.linking.people import People
from snaps_rt.linking.person import Person


def holding_faults(survey: Survey, counted: Counter[str]) -> Iterator[str]:
    """It fills in `survey.holders`, and `counted` with what the totals should be."""
    origins = survey.by_mention("Q")
    for person in survey.persons():
        counted["people"] += 1
        counted["mentions"] += len(person.mentions)
        yield from _take_in(survey, person, origins)
    yield from _owner_faults(survey)
    yield from _register_faults(survey, origins, counted)
    yield from _dangling_relatives(survey)


def _origin(command: int, role: int) -> int:
    return command << 8 | role


def _take_in(survey: Survey, person: Person, origins: array[int]) -> Iterator[str]:
    if person.id != min((mention.number for mention in person.mentions), default=0):
        yield f"person {person.id} is not numbered by their lowest mention"
    for mention in person.mentions:
        if not survey.is_issued(mention.number):
            yield f"mention {mention.number} was never issued"
        elif survey.holders[mention.number]:
            yield f"mention {mention.number} is held twice"
        else:
            survey.holders[mention.number] = person.id
            origins[mention.number] = _origin(mention.certificate, mention.role)


def _owner_faults(survey: Survey) -> Iterator[str]:
    for number in survey.each(range(1, len(survey.holders))):
        listed, holder = survey.people.owner(number), survey.holders[number]
        if max(listed, 0) != holder:
            yield f"the owner table gives mention {number} to {listed}, but {holder} holds it"
        elif not holder and not _leads_somewhere(survey.people, number):
            yield f"the withdrawn id {number} leads nowhere"


def _leads_somewhere(people: People, number: int) -> bool:
    """Whether its heirs end at a person, or at a mention withdrawn with none."""
    passed = set()
    while (owner := people.owner(number)) < 0 and number not in passed:
        passed.add(number)
        number = -owner
    return owner > 0 or people.owner(number) == -number


def _register_faults(survey: Survey, origins: array[int], counted: Counter[str]) -> Iterator[str]:
    """Each current certificate strikes its mentions off `origins`, and none may be left."""
    for _, entry in survey.each(survey.collection.entries()):
        command = entry.history[-1]
        certificate = survey.register.certificate(command)
        counted["last_mention"] += len(entry.mentions)
        if not certificate.retracted:
            counted.update(("certificates", f"{certificate.kind}s"))
        for role in certificate.parties():
            number = entry.mentions[role]
            origin = _origin(command, ROLE_NAMES.index(role))
            if survey.is_issued(number) and origins[number] == origin:
                origins[number] = 0
            else:
                yield f"nobody holds mention {number}, the {role} of command {command}"
    for number, origin in enumerate(origins):
        if origin:
            yield f"mention {number} is on no current certificate"


def _dangling_relatives(survey: Survey) -> Iterator[str]:
    for person in survey.persons():
        for mention in person.mentions:
            for number in (mention.father, mention.mother, mention.child, *mention.partners):
                if number and not survey.holder(number):
                    yield f"mention {mention.number} has a relative, {number}, whom nobody holds"
