import asyncio
import json

import pytest
from aiokafka import AIOKafkaProducer
from aiokafka.admin import NewPartitions

from snaps_rt.commands import Submit
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.resolver import Resolver
from tests.api.running import eventually, population
from tests.builders import birth
from tests.streams.faults import fault_run
from tests.streams.kafka import Kafka, LocalBroker


def digest(folder):
    with Collection(folder) as collection:
        return collection.database.digest()


def holds(service, count):
    eventually(lambda: service.stats["certificates"] >= count, f"{count} are stored")


@pytest.mark.usefixtures("broker")  # for its check that Java is there
def test_kill_9_of_anything_loses_and_doubles_nothing(tmp_path):
    killed, _ = fault_run(tmp_path, population(1500), kills=5, seed=1)
    assert len(killed) == 5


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


@pytest.mark.usefixtures("broker")
def test_changes_that_the_broker_left_undecided_are_not_committed_with_the_next(serve, tmp_path):
    """A broker killed during a commit can leave them. One that skips this check lets a test too."""
    with LocalBroker(tmp_path / "broker", "transaction.partition.verification.enable=false") as lax:
        kafka = Kafka(lax)
        assert serve(*kafka.options).stop() == 0
        topic = f"{kafka.prefix}.changes"

        async def leave_undecided():
            async with AIOKafkaProducer(
                bootstrap_servers=lax.address, transactional_id=topic
            ) as sender:
                await sender.begin_transaction()
                sender._txn_manager.maybe_add_partition_to_txn = lambda partition: None
                await sender.send_and_wait(topic, b'{"number": 1}')

        asyncio.run(leave_undecided())
        serve(*kafka.options).submit(birth("b", "1870", "Ann Ross"))
        assert [each.get("cause") for each in kafka.documents("changes", at_least=1)] == [
            {"type": "certificate", "id": "b", "revision": 1}
        ]


def test_the_intake_soon_takes_up_partitions_that_it_did_not_see_at_first(kafka, serve):
    """As when it joins its group while a restarted broker has yet to list them."""
    service = serve(*kafka.options)
    kafka.produce("births", [birth("first", "1870", "Ann Ross")])
    holds(service, 1)
    more = {f"{kafka.prefix}.births": NewPartitions(20)}
    kafka.broker.administer(lambda admin: admin.create_partitions(more))
    eventually(lambda: kafka.partitions("births") == 20, "the broker lists them")
    kafka.produce("births", [birth("second", "1871", "Una Ross")], partition=19)
    holds(service, 2)
