import http.client
import json
import logging
import sys
from contextlib import ExitStack, closing, contextmanager

from snaps_rt_api.processes import logs
from snaps_rt_api.routes.changes import MAX_STREAMS

from snaps_rt.certificates.schema import MAX_FIELD_LENGTH
from snaps_rt.engine.collection import Collection
from tests.api.running import eventually, population, snaps_rt
from tests.builders import birth, corrected, death
from tests.engine.mirror import mirror, stored_links


@contextmanager
def event_stream(service, after=0, **headers):
    with closing(http.client.HTTPConnection(service.url[7:], timeout=90)) as connection:
        headers["Accept"] = "text/event-stream"
        connection.request("GET", f"/v1/changes?after={after}", headers=headers)
        with connection.getresponse() as response:
            yield response


def next_event(stream):
    while not (line := stream.readline()).startswith(b"id: "):
        assert line, "the stream ended"
    change = json.loads(stream.readline().removeprefix(b"data: "))
    assert int(line[4:]) == change["number"]
    return change


def paged_feed(service):
    records = []
    while changes := service.get("/v1/changes", after=len(records), limit=70).json["changes"]:
        records += changes
    return records


def test_the_paged_feed_rebuilds_the_links_through_a_relink_of_the_running_service(serve, tmp_path):
    service = serve()
    service.submit_lines(population(300))
    people = service.stats["people"]
    assert snaps_rt("relink", "--url", service.url, "--scorer", "paper").returncode == 0
    assert service.post("/v1/relink", {"amb": False}).status == 200
    assert service.post("/v1/relink", {"ambiguity": False}).status == 400
    settings = service.get("/v1/settings").json
    assert (settings["scorer"], settings["amb"], settings["rel"]) == ("paper", False, True)
    with Collection(tmp_path / "store") as collection:
        links = stored_links(collection)
    assert mirror(paged_feed(service)) == links
    assert people != service.stats["people"] == len(set(links.values()))


def test_events_come_live_resume_after_the_last_and_end_at_sigterm(serve):
    service = serve()
    service.submit(birth("first", "1870", "Ann Ross"))
    with event_stream(service) as stream:
        assert next_event(stream)["cause"]["id"] == "first"
        service.submit(birth("second", "1871", "Una Ross"))
        assert next_event(stream)["number"] == 2
    garbled = {"Accept": "text/event-stream", "Last-Event-ID": b"\xff"}
    assert service.request("GET", "/v1/changes", headers=garbled).status == 400
    with event_stream(service, **{"Last-Event-ID": "1"}) as stream:
        assert next_event(stream)["cause"]["id"] == "second"
        assert service.stop() == 0
        assert stream.read().strip(b":\n") == b""
    assert service.log == ""


def test_open_streams_are_limited_and_a_closed_one_makes_room(service):
    def status():
        with event_stream(service, 10**9) as stream:
            return stream.status, stream.headers["Retry-After"]

    with ExitStack() as streams:
        for _ in range(MAX_STREAMS):
            assert streams.enter_context(event_stream(service, 10**9)).status == 200
        assert status() == (503, "1")
    eventually(lambda: status()[0] == 200, "there is room")


def test_the_metrics_count_what_was_done(serve):
    service, certificates = serve(), population(400)
    service.submit_lines([*certificates, *certificates[:7], b"{}"])
    service.search("Ann", "Ross")
    stats, metric = service.stats, service.metric
    assert metric("snaps_certificates_total", kind="birth", status="accepted") == stats["births"]
    assert metric("snaps_certificates_total", status="unchanged") == 7
    assert metric("snaps_certificates_total", status="rejected") == 1
    assert metric("snaps_merges_total") == stats["merges"] > 0
    assert metric("snaps_candidates_count") == 400
    assert metric("snaps_candidates_sum") > 100
    assert metric("snaps_request_seconds_count", route="GET /v1/search") == 1
    largest = service.get(f"/v1/people/{stats['largest_person']}").json
    assert metric("snaps_largest_person") == len(largest["mentions"]) > 2
    assert min(map(metric, ("snaps_cache_rows", "snaps_store_bytes", "snaps_ready"))) > 0


def test_a_refused_link_is_counted_under_its_rule(serve):
    service = serve()
    service.submit(
        *(death(year, year, "Ann Ross", "Hugh Ross", "Una Gunn") for year in ("1870", "1871"))
    )
    assert service.metric("snaps_links_refused_total", constraint="two_deaths") > 0
    assert service.metric("snaps_links_refused_total", constraint="two_births") == 0


def test_a_dry_run_foretells_the_results_and_stores_nothing(service):
    stored, new = birth("dry stored", "1870", "Ann Ross"), birth("dry new", "187w", "Una Ross")
    service.submit(stored)
    batch = [stored, corrected(stored, 1, child={"age": 1}), new, new, {"id": "dry odd"}]
    foretold = service.post("/v1/certificates?dry_run=true", batch).json["results"]
    assert service.certificate("dry new").status == 404
    assert len({each["status"] for each in foretold}) == 4
    assert foretold == [each | {"people": {}} for each in service.submit(*batch)]


def test_an_overlong_field_is_named(service):
    [result] = service.submit(birth("long", "1870", "Ann Ross", place="x" * (MAX_FIELD_LENGTH + 1)))
    assert (result["status"], "$.place" in result["errors"][0]) == ("rejected", True)


def test_a_log_line_is_json_and_leaves_out_what_an_exception_or_a_library_quotes():
    name = "Mac" + "kay"
    try:
        raise KeyError(name)
    except KeyError:
        ours = logging.LogRecord("snaps_rt.x", 40, "", 0, "failed at %d", (7,), sys.exc_info())
    theirs = logging.LogRecord("asyncio", 40, "", 0, f"Failed\nfuture: {name}", (), None)
    first, second = (logs.Formatter().format(record) for record in (ours, theirs))
    assert (json.loads(first)["message"], json.loads(first)["exception"]) == (
        "failed at 7",
        "KeyError",
    )
    assert name not in first + second
