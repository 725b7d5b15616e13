"""The steps of a run: survey, map, write, check, and only then publish."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import msgspec

from snaps_rt.anonymise.check import check
from snaps_rt.anonymise.drafts import draft_of, read_lines, write
from snaps_rt.anonymise.public import PublicNames
from snaps_rt.anonymise.revisions import Revisions
from snaps_rt.anonymise.rules import Rewriter, new_id
from snaps_rt.anonymise.secret import Secret
from snaps_rt.anonymise.source_words import SourceWords
from snaps_rt.anonymise.survey import Survey
from snaps_rt.anonymise.truth import truth_lines
from snaps_rt.errors import InvalidInputError
from snaps_rt.evaluate import Truth


class TruthJob(NamedTuple):
    truth: Truth
    output: Path


class Outcome(NamedTuple):
    certificates: int
    dropped: Counter[str]  # values, by field
    values_checked: int
    source_words: int


def anonymise(
    revisions: Revisions,
    output: Path,
    secret: Secret,
    public: PublicNames,
    k: int,
    truth_job: TruthJob | None = None,
) -> Outcome:
    survey, new_ids = Survey(k), {}
    for certificate in revisions.current(revisions.keys()):
        survey.add(certificate)
        new_ids[certificate.key] = new_id(certificate.key, secret)
    if not new_ids:
        raise InvalidInputError("there is no current certificate to anonymise")
    if truth_job and new_ids.keys().isdisjoint(truth_job.truth.certificate_ids):
        raise InvalidInputError("the truth names none of these certificates")
    words = SourceWords(revisions.texts)
    rewriter = Rewriter(survey, words, public, secret)
    shuffled = revisions.current(sorted(new_ids, key=new_ids.__getitem__))
    with ExitStack() as drafts:
        draft = drafts.enter_context(draft_of(output))
        write(draft, (msgspec.json.encode(rewriter.rewrite(each)) + b"\n" for each in shuffled))
        checked = check(read_lines(draft), words)
        if truth_job:
            truth_draft = drafts.enter_context(draft_of(truth_job.output))
            write(truth_draft, truth_lines(truth_job.truth, new_ids))
    return Outcome(len(new_ids), rewriter.dropped, checked, len(words.all))
