from aiokafka import TopicPartition
from aiokafka.admin import NewTopic, RecordsToDelete

from snaps_rt.commands import Submit
from snaps_rt.engine.resolver import Resolver
from tests.api.running import eventually, population, refusal, snaps_rt
from tests.builders import birth
from tests.streams.kafka import Kafka
from tests.streams.test_crashes import digest, holds


def embedded_store(folder, certificates):
    with Resolver(folder) as resolver:
        resolver.apply([Submit(text) for text in certificates])
        return resolver.collection.database.lineage


def refused(folder, kafka):
    return refusal("serve", "--data", folder, "--port", 0, *kafka.options)


def create_journal(kafka, partitions=1):
    layout = NewTopic(f"{kafka.prefix}.journal", partitions, 1)
    kafka.broker.administer(lambda admin: admin.create_topics([layout]))


def test_an_embedded_store_seeds_a_journal_that_a_replica_can_replay(kafka, serve, tmp_path):
    embedded_store(tmp_path / "first", population(300))
    first = serve(*kafka.options, store="first")
    replica = serve(*kafka.options, store="replica")
    replica.submit(birth("later", "1950", "Ann Ross"))
    holds(first, 301)
    assert digest(tmp_path / "first") == digest(tmp_path / "replica")
    assert {receipt["id"] for receipt in kafka.documents("receipts", at_least=1)} == {"later"}


def test_seeding_goes_on_from_where_it_was_cut_off(kafka, serve, tmp_path):
    certificates = population(50)
    lineage = embedded_store(tmp_path / "store", certificates)
    create_journal(kafka)
    opening = {"lineage": lineage, "seeded": 50}
    kafka.produce("journal", [opening], key=lineage.encode(), headers=[("opening", b"")])
    kafka.produce("journal", certificates[:20], key=lineage.encode(), headers=[("seed", b"")])
    assert "still being seeded" in refused(tmp_path / "replica", kafka)
    serve(*kafka.options)
    assert [message.value for message in kafka.messages("journal")[1:]] == certificates


def test_a_copy_of_the_store_that_is_seeding_waits_for_it(kafka, serve, tmp_path):
    certificates = population(50)
    lineage = embedded_store(tmp_path / "store", certificates)
    create_journal(kafka)
    opening = {"lineage": lineage, "seeded": 50, "seeder": "another folder"}
    kafka.produce("journal", [opening], key=lineage.encode(), headers=[("opening", b"")])
    assert "still being seeded" in refused(tmp_path / "store", kafka)
    kafka.produce("journal", certificates, key=lineage.encode(), headers=[("seed", b"")])
    assert serve(*kafka.options).stats["certificates"] == 50
    assert len(kafka.messages("journal")) == 51


def test_a_store_and_a_journal_with_different_histories_are_kept_apart(kafka, serve, tmp_path):
    assert serve(*kafka.options).stop() == 0
    embedded_store(tmp_path / "other", population(5))
    assert "commands of its own" in refused(tmp_path / "other", kafka)
    assert "is not that one" in refused(tmp_path / "store", Kafka(kafka.broker))

    without_kafka = serve()
    answer = without_kafka.post("/v1/certificates", birth("astray", "1870", "Ann Ross"))
    assert (answer.status, without_kafka.stats["certificates"]) == (409, 0)
    assert "--kafka" in answer.json["detail"]
    assert without_kafka.get("/readyz").status == 503


def test_a_truncated_journal_serves_only_a_store_that_is_past_the_cut(kafka, serve, tmp_path):
    assert serve(*kafka.options, store="behind").stop() == 0
    current = serve(*kafka.options)
    current.submit_lines(population(10))
    current.kill()
    cut = {TopicPartition(f"{kafka.prefix}.journal", 0): RecordsToDelete(5)}
    kafka.broker.administer(lambda admin: admin.delete_records(cut))
    assert "truncated" in refused(tmp_path / "behind", kafka)
    assert "lost its beginning" in refused(tmp_path / "new", kafka)
    assert serve(*kafka.options).submit(birth("more", "1950", "Ann Ross"))[0]["people"]


def test_a_store_outlives_its_journal_by_seeding_another(kafka, serve, tmp_path):
    first = serve(*kafka.options)
    first.submit_lines(population(20))
    snaps_rt("backup", tmp_path / "backup", "--data", tmp_path / "store")
    snaps_rt("restore", tmp_path / "backup", "--data", tmp_path / "moved", "--detach")
    assert serve(*Kafka(kafka.broker).options, store="moved").stats == first.stats


def test_a_stranger_in_the_journal_stops_the_service(kafka, serve):
    service = serve(*kafka.options)
    kafka.produce("journal", [birth("stranger", "1870", "Ann Ross")])
    assert eventually(service.process.poll, "it stops") == 2
    assert "not part of this store's history" in service.log


def test_a_journal_of_several_partitions_is_refused(kafka, tmp_path):
    create_journal(kafka, partitions=2)
    assert "must have one" in refused(tmp_path, kafka)
