import codecs
import gzip
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.running import JSON_LINES, population
from tests.builders import birth

JSON = {"Content-Type": "application/json"}


def entry(key, child="Isla Gunn", **fields):
    return birth(key, "1870-02-03", child, **fields)


def line(key):
    return json.dumps(entry(key)).encode()


def statuses(answer):
    return [result["status"] for result in answer.json["results"]]


def test_one_certificate_is_answered_with_its_people(service):
    sent = birth("single", "1868", "Jessie Munro", "Hector Munro", "Effie Bain")
    [result] = service.post("/v1/certificates", sent).json["results"]
    people = result.pop("people")
    assert result == {"id": "single", "status": "accepted", "warnings": [], "errors": []}
    assert list(people) == ["child", "father", "mother"]
    stored = service.certificate("single").json
    assert (stored["certificate"], stored["people"]) == (sent, people)


def test_each_certificate_of_an_array_gets_its_own_status(service):
    results = service.submit(
        entry("status", revision=2),
        entry("status", revision=2),
        entry("status"),
        entry("status", "Una Gunn", revision=2),
        {"id": "odd", "kind": "census"},
        7,
    )
    expected = ["accepted", "unchanged", "stale", "conflict", "rejected", "rejected"]
    assert [result["status"] for result in results] == expected
    assert results[4]["id"] == "odd"
    assert "kind" in results[4]["errors"][0]


def test_a_bad_line_costs_no_other(service):
    answer = service.submit_lines([line("l1"), b'{"id": "cut', b"junk", b"", line("l2")])
    assert statuses(answer) == ["accepted", "rejected", "rejected", "accepted"]
    assert answer.json["results"][2]["errors"][0].startswith("line 3:")


@pytest.mark.parametrize("key", ["B/1868/Dornoch/41", "50% {of} ?#", "%2F", "Łódź\n1", "a//../b"])
def test_any_text_serves_as_an_id(service, key):
    service.submit(entry(key))
    assert service.certificate(key).json["id"] == key


def test_a_corrected_certificate_keeps_its_history_and_a_retracted_one_is_gone(service):
    service.submit(entry("history"), entry("history", "Ishbel Gunn", revision=2))
    assert len(service.certificate("history").json["earlier_revisions"]) == 1
    service.submit({"id": "history", "revision": 3, "retracted": True})
    assert service.certificate("history").status == 410


def test_a_zipped_body_and_a_byte_order_mark_are_read(service):
    headers = JSON | {"Content-Encoding": "gzip"}
    body = gzip.compress(codecs.BOM_UTF8 + b" " * 600_000) + gzip.compress(line("zipped"))
    assert statuses(service.request("POST", "/v1/certificates", body, headers)) == ["accepted"]


def test_an_empty_array_is_no_error(service):
    assert service.submit() == []


def test_every_answered_write_is_seen_by_the_next_query(service):
    def write_then_read(number):
        [result] = service.submit(entry(f"seen-{number}"))
        return result["id"], service.certificate(f"seen-{number}").status

    with ThreadPoolExecutor(16) as clients:
        seen = list(clients.map(write_then_read, range(200)))
    assert seen == [(f"seen-{number}", 200) for number in range(200)]


@pytest.mark.parametrize(
    ("body", "headers", "status", "cause"),
    [
        (b"", JSON, 400, "empty"),
        (b'{"id": ', JSON, 400, "truncated"),
        (b"{}\n{}", JSON, 400, "application/x-ndjson"),
        (b"[" * 2_000_000, JSON, 400, "nested"),
        (b"not zipped at all", JSON | {"Content-Encoding": "gzip"}, 400, "not encoded"),
        (
            gzip.compress(b"{}\n" * 9)[:-8],
            JSON_LINES | {"Content-Encoding": "gzip"},
            400,
            "cut short",
        ),
        (b"{}", {"Content-Type": "text/plain"}, 415, "application/json"),
        (b"{}", JSON | {"Content-Length": str(2**40)}, 413, "bytes"),
        (gzip.compress(b" " * (40 << 20)), JSON | {"Content-Encoding": "gzip"}, 413, "unzipped"),
        (b"{}\n" * 50_001, JSON_LINES, 413, "50,000 certificates"),
    ],
    ids=["empty", "cut", "lines", "deep", "garbled", "zip cut", "type", "long", "zipped", "many"],
)
def test_a_body_that_cannot_be_taken_is_refused_whole(service, body, headers, status, cause):
    before = service.stats
    answer = service.request("POST", "/v1/certificates", body, headers)
    assert (answer.status, answer.json["status"]) == (status, status)
    assert cause in answer.json["detail"]
    assert service.stats == before


def test_progress_is_told_line_by_line_and_ends_with_the_outcome(serve):
    service, body = serve(), b"\n".join([*population(600), b'{"id": "odd", "kind": "brith"}'])
    path = "/v1/certificates?progress=true&refused=true&preview=1&name=tain.jsonl"
    lines = list(map(json.loads, service.request("POST", path, body, JSON_LINES).body.splitlines()))
    assert [(line["done"], line["total"]) for line in lines] == [(0, 600), (500, 600), (600, 600)]
    outcome = lines[-1]["outcome"]
    assert len(outcome["results"]) == 601
    assert outcome["preview"] == [json.loads(body.splitlines()[0])]
    refused = {"name": "tain.refused.jsonl", "text": '{"id": "odd", "kind": "brith"}\n'}
    assert outcome["refused"] == [refused]
    assert service.request("POST", path, b" ", JSON_LINES).status == 400


def test_a_dry_run_told_in_steps_still_finds_a_conflict_between_them(service):
    first, *others = population(520)
    twin = json.dumps(json.loads(first) | {"notes": "keyed again"}).encode()
    path = "/v1/certificates?progress=true&dry_run=true&source=steps"
    answer = service.request("POST", path, b"\n".join([first, *others, twin]), JSON_LINES)
    assert (
        json.loads(answer.body.splitlines()[-1])["outcome"]["results"][-1]["status"] == "conflict"
    )
