import json

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main
from snaps_rt.commands import Submit
from snaps_rt.engine.resolver import Resolver
from tests.builders import birth, submit

TRUTH = """certificate_id,role,person
B1,child,1\nB1,father,2\nB1,mother,3
B2,child,4\nB2,father,2\nB2,mother,3
"""


@pytest.fixture
def store(tmp_path):
    parents = {"father": "Hector Gunn", "mother": "Flora Beaton", "wed": "1859-12-30"}
    elder = birth("B1", "1861-03-14", "Ann Gunn", **parents)
    younger = birth("B2", "1863-06-02", "Angus Gunn", **parents)
    with Resolver(tmp_path / "store") as resolver:
        resolver.apply([submit(elder), submit(younger)])
    return tmp_path / "store"


def run(store, truth, *options):
    path = store.parent / "truth.csv"
    path.write_text(truth)
    return CliRunner().invoke(main, ["evaluate", f"--truth={path}", f"--data={store}", *options])


def test_the_table_has_a_row_for_each_role_pair(store):
    result = run(store, TRUTH)
    rows = {line.split()[0]: line.split()[1:5] for line in result.stdout.splitlines()}
    assert (result.exit_code, result.stderr) == (0, "")
    assert rows["Bp-Bp"] == ["2", "100.00", "100.00", "100.00"]
    assert rows["Bb-Dd"] == ["0", "-", "-", "-"]


def test_json_gives_counts_and_shares(store):
    two_mothers = TRUTH.replace("B2,mother,3", "B2,mother,5")
    scores = json.loads(run(store, two_mothers, "--json").stdout)
    counts = {"true": 1, "found": 2, "correct": 1}
    assert scores["all"] == {**counts, "precision": 0.5, "recall": 1, "f_star": 0.5}


def test_a_retracted_certificate_costs_recall_and_is_warned_of(store):
    with Resolver(store) as resolver:
        resolver.apply([Submit(b'{"id": "B2", "revision": 2, "retracted": true}')])
    result = run(store, TRUTH, "--json")
    assert json.loads(result.stdout)["all"]["recall"] == 0
    assert "lacks 3 of the 6 mentions" in result.stderr


def test_truth_for_another_collection_is_refused(store):
    result = run(store, TRUTH.replace("B", "X"))
    assert result.exit_code == 2
    assert "none of the mentions" in result.stderr


def test_a_missing_store_is_named_and_not_created(tmp_path):
    result = run(tmp_path / "nowhere", TRUTH)
    assert result.exit_code == 2
    assert "nowhere" in result.stderr
    assert not (tmp_path / "nowhere").exists()
