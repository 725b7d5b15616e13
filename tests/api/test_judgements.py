import pytest

from tests.builders import birth

PARENTS = {"father": "Lachlan Galbraith", "mother": "Dorcas Tulloch", "wed": "1880-06-04"}


@pytest.fixture(scope="module", autouse=True)
def family(service):
    service.submit(
        birth("galbraith-1", "1881-05-01", "Ninian Galbraith", **PARENTS),
        birth("galbraith-2", "1883-09-12", "Rhoda Galbraith", **PARENTS),
    )


def fathers(service):
    return [service.certificate(f"galbraith-{n}").json["people"]["father"] for n in (1, 2)]


def judgement(key, verdict="different", right="galbraith-2"):
    return {
        "id": key,
        "left": {"certificate_id": "galbraith-1", "role": "father"},
        "right": {"certificate_id": right, "role": "father"},
        "verdict": verdict,
    }


def test_why_gives_the_evidence_for_each_link(service):
    [link] = service.get(f"/v1/people/{fathers(service)[0]}/why").json["links"]
    ends = {link["left"]["certificate_id"], link["right"]["certificate_id"]}
    assert ends == {"galbraith-1", "galbraith-2"}
    assert sum(link["evidence"].values()) == pytest.approx(link["score"])


def test_a_judgement_parts_a_person_until_it_is_undone(service):
    ruling = judgement("cousins/1")
    receipt = service.post("/v1/judgements", ruling).json
    one, other = fathers(service)
    assert one != other
    assert (receipt["status"], receipt["people"]) == ("accepted", {"left": one, "right": other})
    assert service.get(f"/v1/people/{one}/why-not/{other}").json["constraint"]
    [listed] = service.get("/v1/judgements").json["judgements"]
    assert listed["judgement"].items() >= ruling.items()

    assert service.post("/v1/judgements", ruling).json["status"] == "unchanged"
    assert service.post("/v1/judgements", judgement("cousins/1", "same")).status == 409

    assert service.request("DELETE", "/v1/judgements/cousins%2F1").status == 200
    assert fathers(service) == [one, one]
    assert service.request("DELETE", "/v1/judgements/cousins%2F1").status == 404


@pytest.mark.parametrize(
    ("ruling", "status", "cause"),
    [
        (judgement("bad", verdict="perhaps"), 400, "verdict"),
        (judgement("bad", right="never-sent"), 422, "never-sent"),
        (judgement("bad") | {"reason": "x" * 100_000}, 413, "bytes"),
    ],
    ids=["malformed", "unknown", "long"],
)
def test_a_judgement_that_cannot_stand_is_refused(service, ruling, status, cause):
    answer = service.post("/v1/judgements", ruling)
    assert answer.status == status
    assert cause in answer.json["detail"]
