import json
import math

import pytest
from snaps_rt_api.watching.history import History

from snaps_rt.commands import Submit
from snaps_rt.engine.link_rates import Survey
from snaps_rt.engine.resolver import Resolver
from tests.api.running import eventually, population
from tests.builders import birth, death, retraction
from tests.streams.kafka import Kafka

PARENTS = "Hector Munro", "Isabella Gunn"
EFFIE = birth("effie", "2 May 1869", "Effie Munro", *PARENTS, wed="3 June 1865")
ANGUS = birth("angus", "9 July 1871", "Angus Munro", *PARENTS, wed="3 June 1865")
STRANGER = death("stranger", "1 March 1880", "Zelda Urquhart")


class Clock:
    now = 6000.0

    def __call__(self):
        return self.now


def total(activity, field):
    return sum(point[field] for point in activity["points"])


def rejects(service):
    return {each["reason"]: each["count"] for each in service.get("/v1/activity").json["rejects"]}


def rates(listed):
    return {each["label"]: (each["linked"], each["of"]) for each in listed}


def test_activity_counts_what_this_run_has_done(serve):
    certificates = population(300)
    earlier = serve()
    earlier.submit_lines(certificates[:200])
    before = earlier.stats
    earlier.stop()
    service = serve()
    service.submit_lines(certificates[150:])
    activity = service.get("/v1/activity").json
    assert total(activity, "certificates") == 100
    assert total(activity, "merges") == service.stats["merges"] - before["merges"] > 0
    assert max(point["lag"] for point in activity["points"]) == 150
    assert any(point["commit_ms"] for point in activity["points"])
    assert service.get("/v1/activity", minutes=1441).status == 400


def test_only_a_users_reads_count_as_queries(serve):
    service = serve()
    for route in ("/v1/link-rates", "/v1/merges", "/v1/example", "/v1/stats", "/readyz"):
        assert service.get(route).status == 200
    assert not any(point["query_ms"] for point in service.get("/v1/activity").json["points"])
    service.search("Effie", "Munro")
    assert any(point["query_ms"] for point in service.get("/v1/activity").json["points"])


def test_refusals_are_counted_by_reasons_that_quote_nothing(serve):
    service = serve()
    service.submit(
        EFFIE,
        EFFIE | {"place": "Secret"},
        EFFIE | {"secret": 1},
        ANGUS | {"Expected `secret`": 1},
        EFFIE | {"kind": "secret"},
        EFFIE | {"people": {}},
        EFFIE | {"cause_of_death": "Secret"},
        EFFIE | {"place": "secret" * 6000},
    )
    service.submit_lines([b"secret"])
    service.post("/v1/certificates?dry_run=true", [{"secret": 1}])
    assert next(iter(rejects(service))) == "An unknown field"
    assert rejects(service) == {
        "An unknown field": 2,
        "Conflicts with a stored certificate": 1,
        "A value that is not allowed": 1,
        "A required field is missing": 1,
        "A field that does not belong there": 1,
        "Too long": 1,
        "Not valid JSON": 1,
    }
    assert total(service.get("/v1/activity").json, "rejected") == 8
    assert service.metric("snaps_certificates_total", status="rejected") == 7
    assert service.metric("snaps_certificates_total", status="conflict") == 1


def test_what_comes_through_kafka_is_counted_once_and_only_since_the_start(serve, broker):
    kafka = Kafka(broker)
    earlier = serve(*kafka.options)
    kafka.produce("births", [b"from an earlier run"])
    kafka.documents("rejected", at_least=1)
    earlier.stop()
    service = serve(*kafka.options)
    kafka.produce("births", [EFFIE, ANGUS, b"junk", EFFIE | {"place": "Tain"}], key=b"in order")
    eventually(lambda: service.metric("snaps_kafka_rejected_total") == 3, "both are refused")
    activity = service.get("/v1/activity").json
    assert [total(activity, each) for each in ("certificates", "merges", "rejected")] == [2, 2, 2]
    assert rejects(service) == {"Refused on Kafka": 2}


def test_quiet_steps_are_filled_in_and_keep_the_lag():
    clock = Clock()
    history = History(clock)
    history.count("certificates", 3)
    history.note_lag(7)
    clock.now += 4
    history.note_lag(0)
    clock.now += 2
    points = [(each.time, each.certificates, each.lag) for each in history.activity(5).points]
    assert points == [(6000, 3, 7), (6002, 0, 7), (6004, 0, 7), (6006, 0, 0)]


@pytest.mark.parametrize("minutes", [1, 5, 6, 60, 1440])
def test_any_period_is_covered_by_few_points(minutes):
    clock = Clock()
    history = History(clock)
    history.count("merges", 1)
    clock.now += 30 * 86400
    history.count("merges", 2)
    activity = history.activity(minutes)
    assert len(activity.points) <= 150
    assert activity.points[0].time == clock.now - 60 * minutes + activity.step_seconds
    assert sum(point.merges for point in activity.points) == 2


def test_quantiles_are_within_two_per_cent():
    history = History(Clock())
    for milliseconds in range(1, 1001):
        history.time("query", milliseconds / 1000)
    [point] = history.activity(5).points
    assert (point.query_ms.median, point.query_ms.p99) == pytest.approx((500, 990), rel=0.02)
    assert point.commit_ms is None


def test_link_rates_are_exact_on_a_small_store_and_follow_it(serve):
    service = serve()
    service.submit(EFFIE, ANGUS, STRANGER)
    found = service.get("/v1/link-rates").json
    assert (found["sampled"], found["mentions"], found["by_place"]) == (7, 7, [])
    assert rates(found["by_decade"]) == {"1860s": (2, 3), "1870s": (2, 3), "1880s": (0, 1)}
    pairs = rates(found["by_role_pair"])
    assert pairs["Parent at a birth → another birth"] == (4, 4)
    assert (pairs["Deceased → own birth"], pairs["Child → own death"]) == ((0, 1), (0, 2))
    service.submit(retraction("angus"))
    eventually(lambda: service.get("/v1/link-rates").json["sampled"] == 4, "the rates are fresh")


def test_a_sample_agrees_with_the_whole_even_where_a_stride_would_not(tmp_path):
    births = [text for text in population(1500) if len(json.loads(text)["people"]) == 3]
    with Resolver(tmp_path) as resolver:
        resolver.apply([Submit(text) for text in births])
        totals = resolver.collection.totals
        whole, part = Survey(totals), Survey(totals, totals.last_mention // 3)
        assert not whole.examine(resolver.collection, math.inf)
        while part.examine(resolver.collection, 0):
            pass
    exact, sampled = whole.rates(), part.rates()
    assert (exact.sampled, sampled.sampled) == (totals.mentions, totals.last_mention // 3)
    for field in ("by_role_pair", "by_decade", "by_place"):
        one = max(getattr(exact, field), key=lambda rate: rate.of)
        [other] = [rate for rate in getattr(sampled, field) if rate.label == one.label]
        assert 3 * other.of == pytest.approx(one.of, rel=0.2)
        assert other.linked / other.of == pytest.approx(one.linked / one.of, abs=0.1)


def test_merges_show_todays_people_and_polling_is_audited_once(serve, tmp_path):
    service = serve()
    [effie, *_] = service.submit(EFFIE, ANGUS, STRANGER)
    parents = {effie["people"]["father"], effie["people"]["mother"]}
    for _ in range(3):
        merges = service.get("/v1/merges").json["merges"]
    assert {each["person"]["person"] for each in merges} == parents
    assert {(each["number"], each["cause"], each["mentions"]) for each in merges} == {
        (2, "angus", 2)
    }
    [line] = map(json.loads, (tmp_path / "store/audit.jsonl").read_text().splitlines())
    assert (line["action"], set(line["ids"])) == ("view merges", parents)

    service.submit(retraction("effie"), retraction("angus"))
    assert service.get("/v1/merges").json == {"merges": []}
    service.submit_lines(population(300))
    numbers = [each["number"] for each in service.get("/v1/merges").json["merges"]]
    assert len(numbers) == 10
    assert numbers == sorted(numbers, reverse=True)


def test_a_real_store_suggests_nobody(service):
    assert service.get("/v1/example").json == {"example": None}
