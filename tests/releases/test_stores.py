"""A store of each released format, as that release wrote it. None is ever made again.

`format-1` holds 300 simulated certificates and a gazetteer, and then a correction, a retraction,
an erasure, a judgement, a case with a report, and a relink.
"""

import csv
import hashlib
import json
import tarfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main
from snaps_rt.engine import review, rulings
from snaps_rt.engine.collection import Collection
from snaps_rt.store.keys import FORMAT_VERSION
from tests.builders import birth

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def release(request, tmp_path):
    """Its store, and what it answered at the time."""
    with tarfile.open(HERE / f"format-{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "store", json.loads((tmp_path / "answers.json").read_text())


def run(store, *arguments, stdin=None):
    command = [*map(str, arguments), "--data", str(store)]
    result = CliRunner().invoke(main, command, input=stdin, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def answers(store):
    links = list(csv.reader(run(store, "export", "links").splitlines()))
    person = json.loads(run(store, "case", "show", "F-1"))["people"][0]["mother"]
    family = json.loads(run(store, "case", "pedigree", "F-1", "--format", "json"))["people"]
    [mother] = [each for each in family if each["person"] == person]
    names = "--forename", mother["forename"], "--surname", mother["surname"]
    nearby = "--place", "Invermore", "--radius", 500
    with Collection(store) as collection:
        judgements = [each.judgement.id for each in rulings.rulings(collection).judgements]
        doubts = [list(each.people) for each in review.review(collection).doubts]
    return {
        "certificates": hashlib.sha256(run(store, "export", "certificates").encode()).hexdigest(),
        "links": links,
        "family": sorted(each["person"] for each in family),
        "found": json.loads(run(store, "search", "--json", *names, *nearby))["results"][0][
            "person"
        ],
        "cases": run(store, "case", "list"),
        "judgements": judgements,
        "doubts": doubts,
    }


def test_it_opens_whole(release):
    store, expected = release
    assert answers(store) == expected
    run(store, "verify")


def test_it_takes_more_certificates_and_can_be_relinked(release, tmp_path):
    store, expected = release
    (tmp_path / "new.json").write_text(json.dumps(birth("new", "1880", "Ann Ross", "Hugh Ross")))
    run(store, "ingest", tmp_path / "new.json")
    run(store, "relink")
    run(store, "verify")
    assert len(answers(store)["links"]) == len(expected["links"]) + 2
