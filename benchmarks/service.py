"""The service under load, beside `ingest` of the same file. Kafka needs Java 25 and Maven.

Most of a set goes in at full speed, through `snaps-rt send`. The rest is held back, and then sent
singly or at a steady pace to time each certificate. The broker and the senders share the cores.
"""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

from snaps_rt_streams.topics import Topics

from benchmarks.common.kafka_load import receipt_delays
from benchmarks.common.processes import Run, snaps_rt
from benchmarks.common.questions import Questions
from benchmarks.common.report import milliseconds, percent, print_setting, print_table
from benchmarks.common.server import serving
from benchmarks.common.sets import DataSet, parser_of_sets
from benchmarks.common.stores import scratch
from benchmarks.common.timing import latencies
from deploy.kafka.broker import missing_tools
from snaps_rt.search.query import Query
from tests.streams.kafka import LocalBroker

HEADER = ("What", "Certificates a second", "% of the file rate", "Timed", "Median", "p99")
HELD_BACK = 0.2
SINGLE_POSTS = 1_000
SEARCH_PAUSE = 0.01  # seconds; back-to-back searches would take a core from the ingest

Row = tuple[str, ...]


class Load(NamedTuple):
    file: Path
    size: int  # certificates in the file
    held_back: list[bytes]
    file_rate: float

    def row(self, what: str, rate: float, seconds: Sequence[float] = ()) -> Row:
        delays = milliseconds(seconds, 50), milliseconds(seconds, 99)
        timed = f"{len(seconds):,}" if seconds else "-"
        return what, f"{rate:,.0f}", percent(rate / self.file_rate), timed, *delays


def prepare(data: DataSet, folder: Path) -> Load:
    lines = list(data.lines())
    size = int(len(lines) * (1 - HELD_BACK))
    file = folder / "bulk.jsonl"
    file.write_bytes(b"\n".join(lines[:size]))
    ingest = snaps_rt("ingest", file, "--data", folder / "store")
    return Load(file, size, lines[size:], size / ingest.seconds)


def over_http(load: Load) -> Iterator[Row]:
    with scratch() as store, serving(store) as client:
        sending = snaps_rt("send", load.file, "--url", client.url)
        client.expect_certificates(load.size)
        yield load.row("Batches over HTTP", load.size / sending.seconds)
        seconds = latencies(client.submit, load.held_back[:SINGLE_POSTS])
        client.expect_certificates(load.size + len(seconds))
        yield load.row("Single POST, to a durable answer", len(seconds) / sum(seconds), seconds)


def searching_meanwhile(load: Load, asked: list[Query]) -> Row:
    with scratch() as store, serving(store) as client, ThreadPoolExecutor(1) as thread:
        sending = thread.submit(snaps_rt, "send", load.file, "--url", client.url)
        seconds = latencies(client.search, _until_done(sending, asked))
        rate = load.size / sending.result().seconds
        client.expect_certificates(load.size)
    return load.row("Search during batches over HTTP", rate, seconds)


def over_kafka(load: Load) -> Iterator[Row]:
    topics = Topics("bench")
    with scratch() as folder, LocalBroker(folder / "broker") as broker:
        options = ("--kafka", broker.address, "--topic-prefix", topics.prefix)
        with serving(folder / "store", *options) as client:
            # Being ready does not mean that the intake has joined its group; one receipt does.
            first, *rest = load.held_back
            snaps_rt("send", "-", *options, "--wait", 120, stdin=[first])
            rate = load.size / snaps_rt("send", load.file, *options, "--wait", 120).seconds
            client.expect_certificates(load.size + 1)
            yield load.row("Kafka to searchable", rate)
            seconds = asyncio.run(receipt_delays(broker.address, topics, rest, rate / 2))
            client.expect_certificates(load.size + len(load.held_back))
            yield load.row("Kafka to receipt, at half that load", rate / 2, seconds)
            corrections = [_redated(line) for line in Random(1).sample(rest, len(rest) // 10)]
            seconds = asyncio.run(receipt_delays(broker.address, topics, corrections, rate / 20))
            yield load.row("Corrections on Kafka, to receipt", rate / 20, seconds)


def _redated(line: bytes) -> bytes:
    return json.dumps(json.loads(line) | {"revision": 2, "date": "1870"}).encode()


def _until_done(sending: Future[Run], asked: list[Query]) -> Iterator[Query]:
    for query in cycle(asked):
        if sending.done():
            return
        yield query
        time.sleep(SEARCH_PAUSE)


def rows(data: DataSet, with_kafka: bool) -> Iterator[Row]:
    with scratch() as folder:
        load = prepare(data, folder)
        yield load.row("`ingest` of the file", load.file_rate)
        yield from over_http(load)
        yield searching_meanwhile(load, Questions(data).mixed(3_000))
        if with_kafka:
            yield from over_kafka(load)


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--no-kafka", action="store_true", help="measure HTTP only")
    options = parser.parse_args()
    if not options.no_kafka and (missing := missing_tools()):
        parser.error(f"not found: {', '.join(missing)}; install them, or give --no-kafka")
    print_setting()
    for data in options.sets:
        title = f"The service on {data.name} ({data.size:,})"
        print_table(title, HEADER, rows(data, not options.no_kafka))


if __name__ == "__main__":
    main()
