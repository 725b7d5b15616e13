import json
from pathlib import Path

import pytest

from tests.builders import birth

PARENTS = {"father": "Torquil Nicolson", "mother": "Marsali Beaton", "wed": "1859-12-30"}


@pytest.fixture(scope="module")
def family(service):
    first, second = service.submit(
        birth("nicolson-1", "1861-03-14", "Oighrig Nicolson", **PARENTS),
        birth("nicolson-2", "1863-07-02", "Sorley Nicolson", **PARENTS),
    )
    return first["people"] | {"brother": second["people"]["child"]}


def test_a_misspelt_name_finds_its_person(service, family):
    [best] = service.search("Oighrig", "Nicholson", kind="birth", year_from=1860, place="", limit=1)
    assert best["person"] == family["child"]
    assert 50 < best["score"] < 100


def test_a_person_comes_with_near_relatives(service, family):
    person = service.get(f"/v1/people/{family['child']}").json
    assert person["father"]["person"] == family["father"]
    assert [sibling["person"] for sibling in person["siblings"]] == [family["brother"]]


@pytest.mark.parametrize(
    ("form", "media"),
    [
        ("json", "application/json"),
        ("text", "text/plain"),
        ("svg", "image/svg+xml"),
        ("report", "text/html"),
        ("gedcom", "text/x-gedcom"),
        ("gedcom7", "text/vnd.familysearch.gedcom"),
        ("csv", "text/csv"),
    ],
)
def test_a_pedigree_comes_in_the_format_asked_for(service, family, form, media):
    answer = service.get(f"/v1/people/{family['child']}/pedigree", format=form, generations=1)
    assert answer.headers.get_content_type() == media
    assert b"Torquil" in answer.body


def test_an_export_has_a_file_name_and_says_what_it_dropped(service, family):
    answer = service.get(f"/v1/people/{family['child']}/pedigree", format="ped")
    assert f'"pedigree-{family["child"]}.ped"' in answer.headers["Content-Disposition"]
    assert "no names" in json.loads(answer.headers["Snaps-Notes"])[0]


def test_a_pedigree_is_taken_by_degree_and_counts_a_condition(service, family):
    found = service.get(f"/v1/people/{family['child']}/pedigree", degree=1, condition="ovary").json
    assert (found["scope"]["degree"], found["condition"]) == (1, "ovarian cancer")
    assert [row["side"] for row in found["affected"]] == ["both", "maternal", "paternal"]


def test_kinship_gives_the_path_and_is_audited(service, family):
    found = service.get(f"/v1/people/{family['child']}/kinship/{family['brother']}").json
    path = [family[role] for role in ("child", "father", "brother")]
    assert (found["degree"], [step["person"] for step in found["path"]]) == (1, path)
    command = service.process.args
    store = Path(command[command.index("--data") + 1])
    entry = json.loads((store / "audit.jsonl").read_text().splitlines()[-1])
    assert (entry["action"], set(entry["ids"])) == ("view kinship", set(path))


def test_stats_and_probes_answer(service, family):
    assert {"certificates", "mentions", "people", "merges", "splits"} <= set(service.stats)
    assert service.get("/healthz").status == service.get("/readyz").status == 200
    assert "GET /v1/search" in service.get("/").json["routes"]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("/v1/search?forename=Ann", 400, "surname"),
        ("/v1/search?forename=Ann&surname=Ross&year_from=soon", 400, "year_from"),
        ("/v1/search?forename=Ann&surname=Ross&limit=100000", 400, "limit"),
        ("/v1/search?forename=Ann&surname=Ross&kind=census", 400, "kind"),
        ("/v1/search?forename=Ann&surname=Ross&parish=Tain", 400, "place"),
        ("/v1/people/1/pedigree?generations=999", 400, "generations"),
        ("/v1/people/1/pedigree?format=pdf", 400, "format"),
        ("/v1/people/1/pedigree?generations=2&degree=2", 400, "not both"),
        ("/v1/people/1/pedigree?format=canrisk", 400, "an age"),
        ("/v1/people/1/kinship/999999999", 404, "999999999"),
        ("/v1/people/999999999", 404, "999999999"),
        ("/v1/people/0", 404, "0"),
        ("/v1/people/" + "9" * 40, 404, "no person"),
        ("/v1/people/Ann", 404, "whole number"),
        ("/v1/certificates/never-sent", 404, "never-sent"),
        ("/v1/certificates/%ff", 404, "no certificate"),
        ("/v1/nothing", 404, "no such route"),
        ("/v1/certificates", 405, "POST"),
    ],
)
def test_a_mistake_gets_a_problem_document_that_names_it(service, family, path, status, cause):
    answer = service.request("GET", path)
    assert answer.headers.get_content_type() == "application/problem+json"
    assert (answer.status, answer.json["status"]) == (status, status)
    assert cause in answer.json["detail"]
