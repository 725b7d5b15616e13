import csv
import io
import json

import pytest

from tests.builders import birth

JESSIE = birth('B/1868, "41"', "14 March 1868", "Jessie Mackay", "Alexr M'Kay", "Zoë Ross")
NAME = ("--forename", "Jesie", "--surname", "McKay")


@pytest.fixture
def loaded(run, write):
    gone = birth("gone", "1700", "Tom Reid"), {"id": "gone", "revision": 2, "retracted": True}
    run("ingest", write("a.json", json.dumps(JESSIE, indent=2)), write("b.jsonl", *gone))


@pytest.mark.usefixtures("loaded")
class TestWithAStore:
    def test_links_have_a_row_for_each_current_mention(self, run):
        assert list(csv.reader(io.StringIO(run("export", "links").stdout))) == [
            ["certificate_id", "role", "person"],
            [JESSIE["id"], "child", "1"],
            [JESSIE["id"], "father", "2"],
            [JESSIE["id"], "mother", "3"],
        ]

    def test_certificates_are_exported_a_line_each_at_their_current_revision(self, run, write):
        assert list(map(json.loads, run("export", "certificates").stdout.splitlines())) == [JESSIE]
        corrected = json.dumps({**JESSIE, "revision": 2}, separators=(" , ", ":"))
        run("ingest", write("c.jsonl", corrected))
        assert run("export", "certificates").stdout == corrected + "\n"

    def test_search_lists_scores_ids_and_what_tells_people_apart(self, run):
        assert run("search", *NAME, "--kind", "birth").stdout.splitlines() == [
            " 92.0%  Jessie Mackay #1  (forename near)",
            "        b. 14 March 1868, Dornoch",
            "        father Alexr M'Kay; mother Zoë Ross",
        ]

    def test_search_and_pedigree_give_json(self, run):
        best = json.loads(run("search", *NAME, "--json").stdout)["results"][0]
        pedigree = json.loads(run("pedigree", str(best["person"]), "--format", "json").stdout)
        assert [one["relation"] for one in pedigree["people"]] == ["self", "father", "mother"]

    def test_an_exports_notes_stay_out_of_the_file(self, run):
        result = run("pedigree", "1", "--degree", "2", "--format", "ped")
        assert result.stdout.splitlines()[0].split() == ["F1", "1", "2", "3", "0", "0"]
        assert result.stderr.startswith("Note: PED holds no names")

    def test_kinship_is_told_in_words_and_steps(self, run):
        assert run("kinship", "1", "2").stdout.splitlines() == [
            "Alexr M'Kay #2 is the father of Jessie Mackay #1 (degree 1, paternal).",
            "",
            "Jessie Mackay #1  b. 14 March 1868, Dornoch",
            "└─ father: Alexr M'Kay #2",
        ]
        assert json.loads(run("kinship", "2", "3", "--json").stdout)["relation"] == "partner"

    def test_persons_have_a_row_each_with_their_parents(self, run):
        rows = csv.DictReader(io.StringIO(run("export", "persons").stdout))
        assert [(row["forename"], row["father"], row["mother"]) for row in rows] == [
            ("Jessie", "2", "3"),
            ("Alexr", "", ""),
            ("Zoë", "", ""),
        ]

    @pytest.mark.parametrize(
        ("options", "version"), [((), "5.5.1"), (("--format=gedcom7",), "7.0")]
    )
    def test_the_store_is_exported_as_either_gedcom(self, run, options, version):
        lines = run("export", "gedcom", *options).stdout.splitlines()
        assert {f"2 VERS {version}", "1 NAME Zoë /Ross/", "1 CHIL @I1@", "0 TRLR"} <= set(lines)

    def test_finding_nobody_is_no_failure(self, run):
        result = run("search", "--forename", "Tom", "--surname", "Reid")
        assert (result.exit_code, result.stdout) == (0, "")

    def test_an_unknown_person_is_a_short_error(self, run):
        result = run("pedigree", "99")
        assert (result.exit_code, result.stderr) == (2, "Error: there is no person 99\n")


@pytest.mark.parametrize("command", [("search", *NAME), ("pedigree", "1"), ("export", "links")])
def test_a_missing_store_is_a_short_error(run, command):
    result = run(*command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "there is no store in store" in result.stderr
