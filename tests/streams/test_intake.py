import asyncio
import base64
import json

import pytest
from aiokafka import AIOKafkaProducer

from deploy.kafka.broker import free_port
from tests.api.running import Service, eventually, refusal, snaps_rt
from tests.builders import birth, death
from tests.streams.kafka import Kafka


@pytest.fixture(scope="module")
def deployment(broker, tmp_path_factory):
    kafka = Kafka(broker)
    with Service("serve", "--data", tmp_path_factory.mktemp("store"), *kafka.options) as service:
        yield kafka, service
        assert service.stop() == 0
        assert service.log == ""


def receipt_for(kafka, key):
    def found():
        return [each for each in kafka.messages("receipts") if each.key == key.encode()]

    return eventually(found, f"{key} has a receipt")[0]


def test_a_produced_certificate_gets_a_receipt_and_is_searchable(deployment):
    kafka, service = deployment
    sent = death("misfiled", "1901", "Zelda Urquhart")
    kafka.produce("births", [sent], headers=[("correlation-id", b"mine")])
    message = receipt_for(kafka, "misfiled")
    receipt = json.loads(message.value)
    assert (receipt["status"], message.headers) == ("accepted", (("correlation-id", b"mine"),))
    [best, *_] = service.search("Zelda", "Urquhart", kind="death")
    assert best["person"] == receipt["people"]["deceased"]


def test_what_is_refused_goes_to_the_rejected_topic_and_stops_nothing(deployment):
    kafka, service = deployment
    kept, rival = birth("kept", "1870", "Ann Ross"), birth("kept", "1870", "Una Ross")
    bad = [b"junk", b"\xff\xfe", None, b'{"id": "odd", "kind": "census"}', b"\x01" * 900_000]
    kafka.produce("marriages", [*bad, kept, rival], key=b"same partition")
    junk, binary, empty, odd, huge, conflict = kafka.documents("rejected", at_least=6)
    assert (junk["original"], empty["original"]) == ("junk", "")
    assert (junk["source"]["topic"], binary["source"]["offset"]) == (f"{kafka.prefix}.marriages", 1)
    assert base64.b64decode(binary["original_base64"]) == b"\xff\xfe"
    assert "kind" in odd["errors"][0]
    assert huge["truncated"]
    assert (conflict["status"], json.loads(conflict["original"])) == ("conflict", rival)
    assert json.loads(receipt_for(kafka, "odd").value)["status"] == "rejected"
    assert service.certificate("kept").json["certificate"] == kept
    assert not any(b"census" in message.value for message in kafka.messages("journal"))


def test_a_certificate_in_an_aborted_transaction_does_not_get_in(deployment):
    kafka, service = deployment

    async def transact():
        options = {"bootstrap_servers": kafka.broker.address, "transactional_id": kafka.prefix}
        async with AIOKafkaProducer(**options) as producer:
            for key in ("aborted", "committed"):
                await producer.begin_transaction()
                text = json.dumps(birth(key, "1870", "Ann Ross")).encode()
                await producer.send_and_wait(f"{kafka.prefix}.births", text, partition=0)
                end = (
                    producer.abort_transaction if key == "aborted" else producer.commit_transaction
                )
                await end()

    asyncio.run(transact())
    receipt_for(kafka, "committed")
    assert service.certificate("aborted").status == 404


def test_an_http_write_goes_through_the_journal(deployment):
    kafka, service = deployment
    sent = birth("posted", "1870", "Ann Ross")
    results = service.submit({"id": "no kind"}, sent)
    assert [result["status"] for result in results] == ["rejected", "accepted"]
    assert service.certificate("posted").status == 200
    assert kafka.documents("journal")[-1] == sent


def test_a_judgement_and_its_undoing_go_through_the_journal(deployment):
    kafka, service = deployment
    service.submit(birth("one", "1870", "Ada Ross"), birth("other", "1890", "Ada Ross"))
    sides = {"left": "one", "right": "other"}
    ruling = {side: {"certificate_id": key, "role": "child"} for side, key in sides.items()}
    answer = service.post("/v1/judgements", {"id": "j", "verdict": "different", **ruling})
    assert answer.json["status"] == "accepted"
    assert service.request("DELETE", "/v1/judgements/j").json["status"] == "accepted"
    assert "j" in kafka.documents("journal")[-1]


def test_send_reports_what_the_receipts_say(deployment):
    kafka, service = deployment
    first, rival = birth("sent", "1870", "Ann Ross"), birth("sent", "1870", "Una Ross")
    lines = "\n".join([json.dumps(first), "junk", json.dumps(rival)])
    result = snaps_rt("send", "-", *kafka.options, stdin=lines)
    assert result.returncode == 1
    assert "standard input:3: conflict sent" in result.stderr
    assert "1 accepted, 1 in conflict, 1 rejected" in result.stderr
    assert service.certificate("sent").status == 200


def test_what_is_sent_before_the_service_starts_waits_for_it(kafka, serve):
    line = json.dumps(birth("early", "1870", "Ann Ross"))
    result = snaps_rt("send", "-", *kafka.options, "--wait", 0.1, stdin=line)
    assert result.returncode == 0
    assert "no receipt yet" in result.stderr
    service = serve(*kafka.options)
    eventually(lambda: service.certificate("early").status == 200, "it is stored")


@pytest.mark.parametrize("command", ["serve", "intake", "send"])
def test_an_unreachable_broker_is_named(command, tmp_path):
    nobody = f"127.0.0.1:{free_port()}"
    more = {"serve": ("--data", tmp_path, "--port", 0), "intake": (), "send": (__file__,)}[command]
    assert f"cannot reach a Kafka broker at {nobody}" in refusal(command, *more, "--kafka", nobody)
