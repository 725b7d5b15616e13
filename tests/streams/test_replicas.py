import json
import os
import re
import signal

from snaps_rt_streams.pace import LEAST_BACKLOG

from snaps_rt.commands import Relink, Settings, Submit
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.resolver import Resolver
from tests.api.running import eventually, population, refusal, snaps_rt
from tests.builders import birth, retraction, submit
from tests.engine.mirror import mirror, stored_links
from tests.streams.test_crashes import digest, holds


def publisher_among(*services):
    def sole():
        chosen = [each for each in services if each.metric("snaps_publisher")]
        return chosen[0] if len(chosen) == 1 else None

    return eventually(sole, "just one publishes")


def test_one_replica_publishes_and_another_goes_on_from_its_last_number(kafka, serve, tmp_path):
    certificates = population(400)
    replicas = {name: serve(*kafka.options, store=name) for name in ("one", "other")}
    replicas["one"].submit_lines(certificates[:200])
    kafka.documents("changes", at_least=200)
    first = publisher_among(*replicas.values())
    [(name, survivor)] = [each for each in replicas.items() if each[1] is not first]
    first.kill()
    survivor.submit_lines(certificates[200:])
    changes = kafka.documents("changes", at_least=400)
    assert changes == survivor.get("/v1/changes", limit=1000).json["changes"]
    with Collection(tmp_path / name) as collection:
        assert mirror(changes) == stored_links(collection)
    receipts = kafka.documents("receipts", at_least=400)
    assert {receipt["status"] for receipt in receipts} == {"accepted"}
    assert len({receipt["id"] for receipt in receipts}) == 400

    eventually(
        lambda: 400 in [each["last"] for each in kafka.documents("rates")], "all are counted"
    )
    windows = {window["first"]: window for window in kafka.documents("rates")}.values()
    assert sum(window["certificates"] for window in windows) == 400
    assert sum(window["merges"] for window in windows) == survivor.stats["merges"]


def test_a_replica_starts_from_a_backup_and_follows_a_relink(kafka, serve, tmp_path):
    first, certificates = serve(*kafka.options), population(1500)
    first.submit_lines(certificates[:100])
    snaps_rt("backup", tmp_path / "backup", "--data", tmp_path / "store")
    first.submit_lines(certificates[100:])
    assert snaps_rt("relink", "--url", first.url, "--no-amb").returncode == 0
    first.submit(retraction(json.loads(certificates[0])["id"], erase=True))
    snaps_rt("restore", tmp_path / "backup", "--data", tmp_path / "second")
    second = serve(*kafka.options, store="second")
    assert "catching up" in second.get("/readyz").json["detail"]
    eventually(lambda: second.get("/readyz").status == 200, "it has caught up")
    assert second.stats == first.stats
    assert second.get("/v1/settings").json["amb"] is False
    assert digest(tmp_path / "second") == digest(tmp_path / "store")


def test_a_replica_that_has_diverged_says_so_and_stops(kafka, serve, tmp_path):
    with Resolver(tmp_path / "odd", settings=Settings(scorer="paper")):
        pass
    serve(*kafka.options).submit_lines(population(300))
    kafka.documents("changes", at_least=300)
    odd = serve(*kafka.options, store="odd")
    assert eventually(odd.process.poll, "it stops") == 2
    assert "has diverged" in odd.log
    assert "has diverged" in refusal(
        "serve", "--data", tmp_path / "odd", "--port", 0, *kafka.options
    )


def test_a_journal_seeded_after_an_erasure_cannot_be_replayed(kafka, serve, tmp_path):
    with Resolver(tmp_path / "store") as resolver:
        resolver.apply([*map(Submit, population(30)), submit(birth("gone", "1870", "Ann Ross"))])
        resolver.apply([Relink(Settings(amb=False)), submit(retraction("gone", erase=True))])
    serve(*kafka.options)
    assert "restore a backup" in refusal(
        "serve", "--data", tmp_path / "new", "--port", 0, *kafka.options
    )


def test_an_erasure_is_audited_once_by_whichever_way_it_came(kafka, serve, tmp_path):
    service = serve(*kafka.options)
    service.submit(retraction("by http", erase=True))
    kafka.produce("deaths", [retraction("kept"), retraction("gone", erase=True)], key=b"one")
    kafka.documents("receipts", at_least=3)
    log = (tmp_path / "store" / "audit.jsonl").read_text().splitlines()
    by_http, by_kafka = map(json.loads, log)
    assert (by_http["who"], by_http["ids"]) == ("local", ["by http"])
    assert (by_kafka["who"], by_kafka["action"], by_kafka["ids"]) == ("kafka", "erase", ["gone"])
    assert re.fullmatch(rf"{kafka.prefix}\.deaths/\d/1", by_kafka["from"])


def test_a_backfill_waits_outside_the_journal_until_the_resolver_can_take_it(kafka, serve):
    service = serve(*kafka.options)
    publisher_among(service)
    resolver = service.children()[0]
    os.kill(resolver, signal.SIGSTOP)
    try:
        kafka.produce("births", population(1000))
        kafka.documents("journal", at_least=LEAST_BACKLOG // 2)
        assert snaps_rt("rejected", *kafka.options).stdout == ""  # time for more to get in
        assert len(kafka.messages("journal")) <= LEAST_BACKLOG + 1
    finally:
        os.kill(resolver, signal.SIGCONT)
    holds(service, 1000)
    eventually(lambda: service.metric("snaps_intake_lag") == 0, "the lag is gone")


def test_asking_for_rejects_under_a_wrong_prefix_says_so_and_makes_no_topics(kafka):
    for _ in range(2):
        result = snaps_rt("rejected", *kafka.options)
        assert (result.returncode, result.stdout) == (0, "")
        assert f"There is no topic {kafka.prefix}.rejected" in result.stderr


def test_rejected_messages_are_listed_and_can_be_sent_again_once_mended(kafka, serve):
    service = serve(*kafka.options)
    misspelt = json.dumps(birth("odd", "1870", "Ann Ross") | {"kind": "brith"}, indent=1)
    kafka.produce("births", [misspelt.encode()])
    kafka.documents("rejected", at_least=1)
    [listed] = map(json.loads, snaps_rt("rejected", *kafka.options).stdout.splitlines())
    assert (listed["id"], "`kind`" in listed["errors"][0]) == ("odd", True)
    mended = snaps_rt("rejected", "--originals", *kafka.options).stdout.replace("brith", "birth")
    assert "1 accepted" in snaps_rt("send", "-", *kafka.options, stdin=mended).stderr
    eventually(lambda: service.metric("snaps_kafka_rejected_total") == 1, "it is counted")
