import csv
import json
from pathlib import Path

from snaps_rt.certificates.schema import LAST_REVISION
from tests.api.running import snaps_rt
from tests.builders import birth, death, judge, retraction
from tests.engine.office import Office

HEADER = "id,kind,date,child_forename,notes"
ANN, UNA, HUGH, KATE = (
    f"{n},birth,186{n},{name}," for n, name in enumerate(["Ann", "Una", "Hugh", "Kate"], 1)
)
UPDATE = "--source", "tain", "--update"


def stored(run):
    documents = map(json.loads, run("export", "certificates").stdout.splitlines())
    return {
        each["id"]: (each["people"]["child"]["forename"], each.get("revision", 1))
        for each in documents
    }


def test_refused_rows_go_to_a_file_that_can_be_mended_and_loaded(run, write):
    result = run(
        "ingest", write("tain.csv", HEADER, ANN, "2,brith,1862,Una,=1+1", "3,birth,1863,Hugh,a,b")
    )
    assert (result.exit_code, "Refused rows are in tain.refused.csv" in result.stderr) == (1, True)
    file = Path("tain.refused.csv")
    _, una, hugh = csv.reader(file.read_text("utf-8-sig").splitlines())
    assert (una[4], "`kind`" in una[-1], "line 4" in hugh[-1]) == ("'=1+1", True, True)
    file.write_text(file.read_text().replace("2,brith", "2,birth").replace("a,b", "a b"))
    assert run("ingest", file.name).exit_code == 0
    assert list(stored(run)) == ["1", "2", "3"]
    assert '"notes":"=1+1"' in run("export", "certificates").stdout


def test_a_dry_run_shows_the_first_rows_and_the_refusals_and_makes_nothing(run, write, tmp_path):
    result = run("ingest", write("tain.csv", HEADER, ANN, "2,brith,1862,Una,"), "--dry-run")
    assert json.loads(result.stdout.splitlines()[0])["people"] == {"child": {"forename": "Ann"}}
    assert (result.exit_code, "tain.csv:3: rejected 2" in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["tain.csv"]


def test_a_sheet_on_standard_input_with_no_ids_loads_once(tmp_path):
    command = "ingest", "-", "--data", tmp_path / "store"
    first, again = (snaps_rt(*command, stdin="Child;Date\nAnn Ross;1861\n") for _ in range(2))
    assert ("1 accepted" in first.stderr, "1 unchanged" in again.stderr) == (True, True)


def test_an_update_revises_adds_and_retracts_within_its_source_only(run, write):
    run("ingest", write("wick.jsonl", birth("3", "1870", "Ian Gunn")), "--source", "wick")
    run("ingest", write("tain.csv", HEADER, ANN, UNA, HUGH), "--source", "tain")
    before, corrected = stored(run), write("new.csv", HEADER, ANN, UNA.replace("Una", "Ina"), KATE)
    foretold = run("ingest", corrected, *UPDATE, "--dry-run").stdout
    assert stored(run) == before
    assert foretold.splitlines() == [
        "changed tain/2: child_forename 'Una' -> 'Ina'",
        "added tain/4",
        "retracted tain/3",
    ]
    assert run("ingest", corrected, *UPDATE).stdout == foretold
    assert stored(run) == {
        "wick/3": ("Ian", 1),
        "tain/1": ("Ann", 1),
        "tain/2": ("Ina", 2),
        "tain/4": ("Kate", 1),
    }
    assert run("ingest", corrected, *UPDATE).stdout == ""

    assert "Retracted 3" in run("retract", "--source", "tain").stderr
    assert list(stored(run)) == ["wick/3"]
    assert run("retract", "--source", "tain").exit_code == 2
    run("ingest", write("erase.jsonl", retraction("tain/1", 9, erase=True)))
    run("ingest", "tain.csv", *UPDATE)
    assert list(stored(run)) == ["wick/3", "tain/2", "tain/3"]


def test_an_update_that_is_plainly_not_the_whole_source_retracts_nothing(run, write):
    run("ingest", write("tain.csv", HEADER, ANN, UNA, HUGH), "--source", "tain")
    for rows in ([ANN], [ANN, UNA, HUGH.replace("birth", "brith")], []):
        run("ingest", write("part.csv", HEADER, *rows), *UPDATE)
        assert len(stored(run)) == 3


def test_send_and_an_upload_read_a_sheet_as_ingest_does(serve, write, tmp_path):
    service = serve()
    body = "\n".join([HEADER + ",folio", ANN, UNA, "3,birth,1863,Hugh,a,b,c", "4"])
    answer = service.request(
        "POST", "/v1/certificates?source=tain", body, {"Content-Type": "text/csv"}
    ).json
    assert [each["status"] for each in answer["results"]] == ["accepted", "accepted", "rejected"]
    assert (answer["lines"], answer["findings"]["skipped"]) == ([2, 3, 4], 1)
    assert "`folio`" in answer["findings"]["notes"][0]
    assert (
        service.request("POST", "/v1/certificates", "a,b\n1,2", {"Content-Type": "text/csv"}).status
        == 400
    )

    sent = snaps_rt(
        "send",
        tmp_path / write("new.csv", HEADER, ANN + "late", HUGH),
        "--url",
        service.url,
        *UPDATE,
    )
    assert sent.stdout == "changed tain/1: notes '' -> 'late'\nadded tain/3\nretracted tain/2\n"
    assert service.certificate("tain/2").status == 410
    assert "Retracted 2" in snaps_rt("retract", "--source", "tain", "--url", service.url).stderr
    assert service.stats["certificates"] == 0


def test_the_report_lists_entries_keyed_twice_and_contradictions(run, tmp_path):
    family = "=John Mackay", "Donald Mackay", "Ann Ross"
    with Office(tmp_path / "store") as office:
        office.apply(birth("b1", "1861-03-14", *family), birth("b2", "1861-03-14", *family))
        office.apply(
            death("d", "1860-01-05", "Ann Ross"), judge("j", "d.deceased", "same", "b1.mother")
        )
    rows = list(csv.DictReader(run("report").stdout.splitlines()))
    assert sorted(
        (row["problem"], row["certificate_id"], row["other_certificate_id"]) for row in rows
    ) == [
        ("a child born after its mother's death", "b1", "d"),
        ("a child born after its mother's death", "b2", "d"),
        ("keyed twice", "b1", "b2"),
    ]
    assert "'=John Mackay" in [row["name"] for row in rows]


def test_an_upload_is_read_in_the_charset_that_it_declares(serve):
    service, body = serve(), "id,child_forename\n1,Łukasz\n".encode("cp1250")
    headers = {"Content-Type": "text/csv; charset=windows-1250"}
    assert service.request("POST", "/v1/certificates", body, headers).status == 200
    assert "Łukasz" in service.certificate("1").body.decode()


def test_an_update_from_a_mended_file_of_refused_rows_retracts_nothing(run, write):
    run("ingest", write("tain.csv", HEADER, ANN), "--source", "tain")
    run("ingest", write("tain.refused.csv", HEADER, f"{UNA},REFUSED: line 3: why"), *UPDATE)
    assert list(stored(run)) == ["tain/1", "tain/2"]


def unalterable(key):
    return birth(key, "1870", "Ian Gunn") | {"revision": LAST_REVISION - 1}


def test_what_the_store_refused_is_not_reported_as_changed_or_retracted(run, write):
    run("ingest", write("old.jsonl", unalterable("1")), "--source", "tain")
    assert run("ingest", write("tain.csv", HEADER, ANN), *UPDATE).stdout == ""
    for options in (["--dry-run"], []):
        result = run("ingest", write("tain.csv", HEADER, UNA), *UPDATE, *options)
        assert (result.exit_code, result.stdout) == (1, "added tain/2\n")
        assert "tain/1 was not retracted" in result.stderr
    result = run("retract", "--source", "tain")
    assert (result.exit_code, "Retracted 1 certificate." in result.stderr) == (1, True)
    assert list(stored(run)) == ["tain/1"]


def test_a_retraction_that_the_service_refused_is_named(serve, write, tmp_path):
    service = serve()
    service.submit(unalterable("tain/1"))
    result = snaps_rt("retract", "--source", "tain", "--url", service.url)
    assert (result.returncode, "tain/1 was not retracted" in result.stderr) == (1, True)
    assert "alterations" not in service.request("DELETE", "/v1/sources/tain").json
    sent = snaps_rt("send", tmp_path / write("new.csv", HEADER, UNA), "--url", service.url, *UPDATE)
    assert (sent.returncode, sent.stdout) == (1, "added tain/2\n")
    assert "tain/1 was not retracted" in sent.stderr


def test_a_refused_row_takes_no_ditto_from_its_new_neighbour(run, write):
    rows = "1,birth,Ann,Al", "2,brith,Una,do.", "3,birth,Jo,", "4,birth,Di,do."
    run("ingest", write("tain.csv", "id,kind,child,father", *rows))
    lines = Path("tain.refused.csv").read_text("utf-8-sig").replace("brith", "birth").splitlines()
    result = run("ingest", write("mended.csv", *(line.split(',"REFUSED')[0] for line in lines)))
    assert "mended.csv:3: `father` has a ditto mark" in result.stderr
    una = json.loads(run("export", "certificates").stdout.splitlines()[-1])
    assert (una["id"], una["people"]["father"]) == ("2", {"forename": "Al"})
