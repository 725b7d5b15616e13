"""Checking the judgements, and the copies of them that mentions carry for the linker to obey."""

from collections.abc import Iterator

from snaps_rt.engine.verify.survey import Survey
from snaps_rt.linking.mention import Mention
from snaps_rt.linking.person import Person
from snaps_rt.linking.rows import Ruling
from snaps_rt.store import keys
from snaps_rt.store.table import unpacker

Tie = tuple[int, str, int]  # a mention, a verdict, and the other mention


def judgement_faults(survey: Survey) -> Iterator[str]:
    decode = unpacker(Ruling)
    for _, row in survey.each(survey.collection.database.scan(keys.JUDGEMENTS)):
        yield from _ruling_faults(survey, decode(row))


def unruled_ties(survey: Survey, person: Person) -> Iterator[str]:
    for mention in person.mentions:
        if carried := _carried(mention):
            certificate = survey.register.certificate(mention.certificate)
            for ruling_id in survey.rulings.naming(certificate.key):
                if ruling := survey.rulings.by_id.get(ruling_id):
                    carried.difference_update(_ruled(ruling))
            yield from map(_disagreement, sorted(carried))


def _ruling_faults(survey: Survey, ruling: Ruling) -> Iterator[str]:
    judgement = ruling.judgement
    for key in (judgement.left, judgement.right):
        if judgement.id not in survey.rulings.naming(key.certificate_id):
            yield f"judgement {judgement.id!r} is not listed under {key.certificate_id!r}"
    if ruling.suspended:
        return
    left, right = survey.holder(ruling.left), survey.holder(ruling.right)
    if not left or not right:
        yield f"judgement {judgement.id!r} is in force on a withdrawn mention"
        return
    if (left == right) != (judgement.verdict == "same"):
        yield f"judgement {judgement.id!r} is in force, but does not hold"
    for tie in _ruled(ruling):
        if tie not in _carried(survey.people.mention(tie[0])):
            yield _disagreement(tie)


def _ruled(ruling: Ruling) -> list[Tie]:
    left, verdict, right = ruling.left, ruling.judgement.verdict, ruling.right
    return [] if ruling.suspended else [(left, verdict, right), (right, verdict, left)]


def _carried(mention: Mention) -> set[Tie]:
    return {
        (mention.number, verdict, other)
        for verdict, others in (("same", mention.same), ("different", mention.apart))
        for other in others
    }


def _disagreement(tie: Tie) -> str:
    number, verdict, other = tie
    return f"mention {number} and the judgements disagree on `{verdict}` with {other}"
