import json

import pytest

from tests.api.running import Service
from tests.builders import birth, death, person

PARENTS = ("Donald Mackay", "Ann Ross")
CASE = {"left", "right", "basis", "score", "probability", "evidence"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("review") / "store"


@pytest.fixture(scope="module")
def service(store):
    """Of two brothers named John, either may have died; of two named Hugh, the younger did."""
    with Service("serve", "--data", store) as running:
        running.submit(
            birth("john-1", "1861-03-14", "John Mackay", *PARENTS),
            birth("john-2", "1863-03-20", "John Mackay", *PARENTS),
            birth("hugh-1", "1865-03-14", "Hugh Mackay", *PARENTS),
            birth("hugh-2", "1867-03-20", "Hugh Mackay", *PARENTS),
            death("john", "1868-06-01", "John Mackay", *PARENTS),
            death("hugh", "1872-06-01", person("Hugh Mackay", age=5), *PARENTS),
        )
        yield running


def why(service, certificate):
    deceased = service.certificate(certificate).json["people"]["deceased"]
    return service.get(f"/v1/people/{deceased}/why").json


def last_audited(store):
    return json.loads((store / "audit.jsonl").read_text().splitlines()[-1])


def test_the_queue_comes_in_pages_and_who_was_shown_is_audited(service, store):
    first = service.get("/v1/review", kind="near-miss", limit=1).json
    [doubt] = first["doubts"]
    assert set(doubt) == CASE | {"kind", "people"}
    assert last_audited(store)["ids"] == doubt["people"]
    second = service.get("/v1/review", after=first["next"]).json
    births = [each["right"]["certificate_id"] for each in (doubt, *second["doubts"])]
    assert (births, second["next"]) == (["john-1", "john-2"], None)
    assert service.get("/v1/review", kind="link").json == {"doubts": [], "next": None}


def test_a_doubt_can_be_sent_back_as_a_judgement_which_settles_it(service):
    doubt = service.get("/v1/review").json["doubts"][0]
    ruling = {"id": "j", "left": doubt["left"], "right": doubt["right"], "verdict": "same"}
    service.post("/v1/judgements", ruling)
    assert service.get("/v1/review").json["doubts"] == []
    service.request("DELETE", "/v1/judgements/j")
    assert service.get("/v1/review").json["doubts"][0]["people"] == doubt["people"]


def test_why_shows_and_audits_who_else_came_close(service, store):
    near_misses = why(service, "john")["near_misses"]
    assert [set(each) for each in near_misses] == [CASE | {"person"}] * 2
    assert last_audited(store)["ids"][1:] == [each["person"]["person"] for each in near_misses]
    [link] = why(service, "hugh")["links"]
    assert set(link["runner_up"]) == {"person", "mention", "score", "probability"}
    assert link["runner_up"]["mention"] == {"certificate_id": "hugh-1", "role": "child"}
    assert link["runner_up"]["person"]["person"] in last_audited(store)["ids"]


@pytest.mark.parametrize(("name", "value"), [("kind", "all"), ("limit", "0"), ("after", "start")])
def test_a_bad_parameter_is_named(service, name, value):
    answer = service.get("/v1/review", **{name: value})
    assert answer.status == 400
    assert name in answer.json["detail"]
