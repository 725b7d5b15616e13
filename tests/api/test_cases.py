import json

from tests.api.running import snaps_rt
from tests.builders import birth, person
from tests.search.test_gazetteer import CSV

SECRET = "Qxwyvjolkarz"
PARENTS = "Hector Sutherland", "Euphemia Bain"


def daughter(key, date, forename):
    child = person(f"{forename} Sutherland", sex="F")
    return birth(key, date, child, *PARENTS, wed="4 June 1918")


def put(service, path, document):
    return service.request("PUT", path, json.dumps(document), {"Content-Type": "application/json"})


def test_a_case_is_saved_reported_compared_and_deleted_over_http(serve, tmp_path):
    service, store = serve(), tmp_path / "store"
    mum = service.submit(daughter("mum", "1925", "Una"))[0]["people"]["child"]
    case = {"proband": -1, "people": [{"person": -1, "forename": SECRET, "mother": mum}]}
    case["people"].append({"person": -2})
    [warning] = put(service, "/v1/cases/F-1", case).json["warnings"]
    assert "person -2 is not in the pedigree" in warning
    assert put(service, "/v1/cases/F-1?replaces=0", {"proband": mum}).status == 409
    assert put(service, f"/v1/cases/F-1?replaces={2**64}", {"proband": mum}).status == 400
    assert put(service, "/v1/cases/Ann%20Ross", case).status == 400
    assert service.get("/v1/cases/F-1").json["case"] == case
    drawing = service.get("/v1/cases/F-1/pedigree", format="svg")
    assert SECRET.encode() in drawing.body
    assert warning in json.loads(drawing.headers["Snaps-Notes"])

    report = snaps_rt("case", "report", "F-1", "--url", service.url)
    assert SECRET in report.stdout
    assert warning in report.stderr
    service.submit(daughter("aunt", "1922", "Flora"))
    [added] = service.get("/v1/cases/F-1/changes").json["added"]
    assert (added["relation"], added["name"]) == ("aunt", "Flora Sutherland")
    assert service.get("/v1/cases").json["cases"][0]["last_report"]

    assert snaps_rt("case", "delete", "F-1", "--url", service.url).returncode == 0
    assert service.get("/v1/cases/F-1").status == 404
    assert service.request("DELETE", "/v1/cases/F-1").status == 404
    audit = (store / "audit.jsonl").read_text()
    actions = {
        each["action"] for each in map(json.loads, audit.splitlines()) if "F-1" in each["ids"]
    }
    assert actions == {
        f"{verb} case" for verb in ("save", "view", "export", "report", "delete")
    } | {"view case changes"}
    assert SECRET not in audit + service.log + service.get("/v1/changes").body.decode()


def test_a_gazetteer_sent_to_a_service_serves_the_next_search(serve, tmp_path):
    service = serve()
    service.submit(daughter("una", "1925", "Una"))
    (tmp_path / "places.csv").write_bytes(CSV)
    snaps_rt("gazetteer", "load", tmp_path / "places.csv", "--url", service.url)
    assert service.get("/v1/gazetteer").json["placed"] == ["Dornoch"]
    query = {"mother_surname": "Bain", "place": "Tain"}
    assert len(service.get("/v1/search", **query, radius=15).json["results"]) == 1
    assert service.get("/v1/search", **query, radius=2.5).json["results"] == []
