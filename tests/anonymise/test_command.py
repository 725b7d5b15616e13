import json
import re
from datetime import date
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner

from snaps_rt.anonymise import rules
from snaps_rt.anonymise.public import default_names
from snaps_rt.anonymise.secret import Secret
from snaps_rt.anonymise.source_words import SourceWords
from snaps_rt.anonymise.survey import Survey
from snaps_rt.certificates.names import read_forenames, read_surnames
from snaps_rt.certificates.schema import parse
from snaps_rt.cli.main import main
from snaps_rt.linking.compare_names import name_likeness
from snaps_rt.linking.outcomes import DIFFERENT
from tests.builders import birth, corrected, death, person, retraction

HUGH = birth("B/1871/1", "Tuesday 2 May 1871", "Hugh Munro", "Wm Munro", "Jessie Ross")
NAMES = "forename,sex,surname\nOlivia,F,Baxter\nGordon,M,Whitlock\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("names.csv").write_text(NAMES)


def run(documents, *options, key=1, names=("--names", "names.csv")):
    Path("in.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents))
    Path("key").write_text(f"a key for tests, number {key}")
    arguments = ["anonymise", "in.jsonl", "--output", "out.jsonl", "--key", "key", "--force"]
    return CliRunner().invoke(main, [*arguments, *names, *options], catch_exceptions=False)


def anonymised(documents, *options, **settings):
    """In order of date."""
    result = run(documents, *options, **settings)
    assert result.exit_code == 0, result.output
    lines = Path("out.jsonl").read_bytes().splitlines()
    assert all(map(parse, lines))
    return sorted(map(json.loads, lines), key=lambda each: each.get("date", ""))


def test_every_field_of_the_schema_has_a_rule():
    rewriter = rules.Rewriter(Survey(10), SourceWords([]), default_names(), Secret())
    assert len(rewriter.rules) == 3
    for record, fields in rewriter.rules.items():
        assert set(fields) == set(record.__struct_fields__)


def test_free_text_survives_in_no_field():
    text = "Zebedee Иванов 1871"
    fields = "forename surname maiden_surname sex age birth_place occupation address marital_status"
    party = {**dict.fromkeys(fields.split(), text), "other_surnames": [text], "birth_date": "186w"}
    fields = "place address registered cause_of_death source_url notes"
    source = death(text, "2 May 1871", party, **dict.fromkeys(fields.split(), text))
    [written] = anonymised([source | {"others": [{"role": text}], "extra": {text: text}}])
    del written["id"]
    assert not re.search("zebedee|ivanov|1871", json.dumps(written), re.IGNORECASE)
    assert json.dumps(written, ensure_ascii=False).isascii()
    assert not {"source_url", "notes", "others", "extra"} & written.keys()
    assert not {"sex", "age", "birth_date", "marital_status"} & written["people"]["deceased"].keys()


def test_a_public_name_that_the_source_has_is_never_used():
    anonymised([HUGH | {"notes": "told by Olivia Baxter and Gordon Whitlock"}])
    assert not re.search(r"\b(Olivia|Baxter|Gordon|Whitlock)\b", Path("out.jsonl").read_text())


@pytest.mark.parametrize("key", range(3))
def test_variants_stay_variants_and_other_names_stay_apart(key):
    groups = [
        [("Janet", "Mackay"), ("Jessie", "M'Kay"), ("J.", "Mackey")],
        [("Catherine", "Kowalski"), ("Cathrine", "Kowalska")],
        [("Wm", "Sutherland"), ("William", "Suth_rland")],
    ]
    people = [(number, names) for number, group in enumerate(groups) for names in group]
    source = [birth(at, str(1860 + at), " ".join(names)) for at, (_, names) in enumerate(people)]
    source += [birth(9, "1880", "Janet Mackay")]
    children = [each["people"]["child"] for each in anonymised(source, key=key, names=())]
    for field, read in (("forename", read_forenames), ("surname", read_surnames)):
        words = [read(child[field])[0] for child in children]
        for one, other in ((0, 1), (0, 2), (3, 4), (5, 6)):
            assert name_likeness(words[one], words[other]) != DIFFERENT
        for one, other in combinations((0, 3, 5), 2):
            assert name_likeness(words[one], words[other]) == DIFFERENT


def test_a_short_list_does_not_run_out():
    surnames = "Munro Sutherland Fraser Gunn Bain Oliphant Urquhart Chisholm".split()
    written = anonymised([birth(name, "1870", f"Hugh {name}") for name in surnames])
    new = [each["people"]["child"]["surname"].lower() for each in written]
    assert {name_likeness(*pair) for pair in combinations(new, 2)} == {DIFFERENT}


def test_the_key_decides_everything():
    source = [birth(day, f"1871-05-{day}", "Hugh Munro") for day in range(10, 25)]
    first, again, other = (anonymised(source, key=key, names=()) for key in (1, 1, 2))
    assert first == again
    assert all(first[0][field] != other[0][field] for field in ("id", "date", "place", "people"))
    dates = [json.loads(line)["date"] for line in Path("out.jsonl").read_text().splitlines()]
    assert dates != sorted(dates)


@pytest.mark.parametrize("key", range(5))
def test_dates_keep_their_intervals_and_their_precision(key):
    dates = ["2 May 1861", "29 Feb 1864", "March 1867", "1870", "1880s", "abt 1900"]
    written = anonymised([birth(text, text, "Hugh Munro") for text in dates], key=key)
    day, leap_day, month, year, decade, about = (each["date"] for each in written)
    interval = date.fromisoformat(leap_day) - date.fromisoformat(day)
    assert interval == date(1864, 2, 29) - date(1861, 5, 2)
    assert not day.endswith("05-02")
    assert re.fullmatch(r"\d{4}-\d\d", month)
    assert int(year) < 1870
    assert (decade, about) == (f"{int(year) + 10}-{int(year) + 19}", f"abt {int(year) + 30}")


def test_a_rare_cause_becomes_a_frequent_one_of_its_stratum():
    def deaths(count, year, cause, sex="F", age="50"):
        deceased = person("Ann Ross", sex=sex, age=age)
        return [death(f"{year}/{n}", year, deceased, cause_of_death=cause) for n in range(count)]

    source = deaths(10, "1860", "Ovarian cancer") + deaths(9, "1861", "Ovarian cancer, 2 years")
    source += deaths(1, "1862", "Ovarian cancer", sex="M") + deaths(
        1, "1863", "Ovarian cancer", age=40
    )
    source += deaths(10, "1864", "Drowned at Dornoch") + deaths(10, "1865", "Wreck of 28 Dec")
    causes = [each["cause_of_death"] for each in anonymised(source)]
    assert causes == ["Ovarian cancer"] * 19 + ["not known"] * 22


def test_one_man_on_many_certificates_does_not_make_his_trade_common():
    father = person("Hugh Munro", occupation="Lighthouse keeper")
    written = anonymised([birth(n, "1870", "Ann Munro", father) for n in range(12)])
    assert {each["people"]["father"]["occupation"] for each in written} == {"not known"}


def test_only_current_revisions_and_their_truth_come_out():
    Path("truth.csv").write_text("certificate_id,role,person\nB/1871/1,child,Hugh\nB2,child,Ann\n")
    source = [corrected(HUGH, mother=None), HUGH, birth("B2", "1872", "Ann Gunn"), retraction("B2")]
    [written] = anonymised(source, "--truth", "truth.csv", "--truth-output", "new.csv")
    assert list(written["people"]) == ["child", "father"]
    assert Path("new.csv").read_text().split()[1:] == [f"{written['id']},child,1"]


def test_an_unreadable_retraction_keeps_its_certificate_out():
    source = [HUGH, birth("B2", "1872", "Ann Gunn"), retraction("B2", why="adopted")]
    assert "--skip-refused" in run(source).output
    assert not Path("out.jsonl").exists()
    assert len(anonymised(source, "--skip-refused")) == 1


def test_nothing_is_left_when_the_closing_check_fails(monkeypatch, tmp_path):
    monkeypatch.setattr(rules.Places, "_place", lambda self, text: text)
    result = run([HUGH])
    assert result.exit_code == 2
    assert "1 in `place`" in result.output
    assert {path.name for path in tmp_path.iterdir()} == {"in.jsonl", "key", "names.csv"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--output", "in.jsonl"), "is an input"),
        (("--output", "key"), "is an input"),
        (("--truth", "names.csv"), "go together"),
        (("--names", "key"), "columns forename, sex, surname"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    result = run([HUGH], *options)
    assert result.exit_code == 2
    assert cause in result.output


def test_a_field_with_no_rule_is_dropped():
    certificate = parse(json.dumps(HUGH | {"event": "baptism"}).encode())
    survey = Survey(10)
    survey.add(certificate)
    rewriter = rules.Rewriter(survey, SourceWords([]), default_names(), Secret())
    assert "event" in rewriter.rewrite(certificate)
    del rewriter.rules[type(certificate)]["event"]
    assert "event" not in rewriter.rewrite(certificate)
