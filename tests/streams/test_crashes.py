import json

from snaps_rt.commands import Submit
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.resolver import Resolver
from tests.api.running import Process, eventually, population
from tests.builders import birth


def digest(folder):
    with Collection(folder) as collection:
        return collection.database.digest()


def holds(service, count):
    eventually(lambda: service.stats["certificates"] >= count, f"{count} are stored")


def test_kill_9_loses_and_doubles_nothing(kafka, serve, tmp_path):
    certificates = population(1500)
    with Process("intake", *kafka.options) as worker:
        service = serve(*kafka.options)
        kafka.produce("births", certificates[:700])
        holds(service, 100)
        service.kill()
        kafka.produce("deaths", certificates[700:])
        worker.kill()
    service = serve(*kafka.options)
    holds(service, 800)
    service.kill()
    service = serve(*kafka.options)
    holds(service, 1500)
    assert service.stats["commands"] == 1500
    keys = {json.loads(text)["id"].encode() for text in certificates}
    eventually(lambda: {m.key for m in kafka.messages("receipts")} == keys, "all have receipts")

    with Resolver(tmp_path / "undisturbed") as resolver:
        resolver.apply([Submit(message.value) for message in kafka.messages("journal")[1:]])
    assert digest(tmp_path / "store") == digest(tmp_path / "undisturbed")


def test_receipts_lost_between_commit_and_publishing_are_made_up(kafka, serve, tmp_path):
    assert serve(*kafka.options).stop() == 0
    text = json.dumps(birth("silent", "1870", "Ann Ross")).encode()
    kafka.produce("journal", [text], key=kafka.messages("journal")[0].key)
    with Resolver(tmp_path / "store") as resolver:  # as far as a resolver got before it died
        resolver.apply([Submit(text)], offset=2)
    serve(*kafka.options)
    [receipt] = kafka.documents("receipts", at_least=1)
    assert (receipt["id"], receipt["people"]) == ("silent", {"child": 1})


def test_queries_outlast_the_broker_and_writes_resume_with_it(kafka, serve):
    service = serve(*kafka.options)
    service.submit(birth("before", "1870", "Ann Ross"))
    kafka.broker.stop()
    try:
        eventually(lambda: service.get("/readyz").status == 503, "the loss is noticed")
        assert service.certificate("before").status == 200
        assert service.post("/v1/certificates", birth("during", "1871", "Una Ross")).status == 503
    finally:
        kafka.broker.start()
    kafka.produce("births", [birth("after", "1872", "Hugh Ross")])
    holds(service, 2)
    assert "Traceback" not in service.log
