"""Checking the review queue. It may lack doubts, as in a store linked before it had one."""

from collections.abc import Iterator

from snaps_rt.engine import doubts
from snaps_rt.engine.runners_up import decode_contest
from snaps_rt.engine.verify.survey import Survey
from snaps_rt.store import keys


def doubt_faults(survey: Survey) -> Iterator[str]:
    files, scan = doubts.DoubtFiles(survey.tables, survey.people), survey.collection.database.scan
    for prefix in doubts.QUEUES:
        for _, row in survey.each(scan(prefix)):
            doubt = doubts.decode_doubt(row)
            if problem := _problem(survey, files, doubt):
                yield f"the doubt about mentions {doubt[1]} and {doubt[2]} {problem}"
    for key, row in survey.each(scan(doubts.BY_PERSON)):
        person_id = int.from_bytes(key, "big")
        for doubt in doubts.decode_doubts(row):
            is_queued = files.queues[doubt[0]].get(doubts.place(doubt)) == doubt
            if not is_queued or person_id not in files.ends(doubt):
                yield f"person {person_id} has a doubt that is not in the queue, or not theirs"
    for key, row in scan(keys.RUNNERS_UP):
        number, loser = int.from_bytes(key, "big"), decode_contest(row)[2]
        if not survey.holder(number) or not survey.is_issued(loser):
            yield f"the runner-up for mention {number} names a mention that is not stored"


def _problem(survey: Survey, files: doubts.DoubtFiles, doubt: doubts.Filed) -> str:
    one, other = survey.holder(doubt[1]), survey.holder(doubt[2])
    if not one or not other:
        return "names a mention that is not stored"
    if doubt not in files.of(one) or doubt not in files.of(other):
        return "is not filed under its people"
    if doubt[0] == doubts.NEAR_MISS:
        return "is a near miss within one person" if one == other else ""
    links = survey.people.holder(one).links
    stands = any(doubts.filed_as(doubts.LINK, link) == doubt for link in links)
    return "" if stands else "is not a standing link"
