"""Search and pedigrees on an idle store: their speed, the quality of search, and starting up."""

import csv
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from msgspec.json import encode

from benchmarks.common.processes import PEERS, run, snaps_rt
from benchmarks.common.questions import Questions, Subject
from benchmarks.common.report import milliseconds, percent, print_setting, print_table
from benchmarks.common.server import serving
from benchmarks.common.sets import DataSet, add_peer_python, parser_of_sets
from benchmarks.common.stores import scratch
from benchmarks.common.timing import latencies
from snaps_rt.engine import queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.linking.tally import commonest
from snaps_rt.search.query import Query
from tests.search.scan import Scan

SCANNED = 5  # one query in so many is also put to the scans, which are slow
STARTS = 5

Row = tuple[str, ...]


def speed(store: Path, questions: Questions, count: int, python: str) -> Iterator[Row]:
    searches = {
        "Search, commonest names": questions.commonest(count),
        "Search, unseen misspellings": questions.misspelt(count),
        "Search, misspelt with year and place": [
            questions.looking_for(subject) for subject in questions.subjects(count)
        ],
    }
    with Collection(store) as collection:
        people = [_holder(collection, subject) for subject in questions.subjects(count)]
        for what, asked in searches.items():
            seconds = latencies(lambda query: encode(searching.search(collection, query)), asked)
            yield _timed(what, "in process", seconds)
        seconds = latencies(lambda person: encode(queries.pedigree(collection, person)), people)
        yield _timed("Pedigree, two generations", "in process", seconds)
    with serving(store) as client:
        for what, asked in searches.items():
            yield _timed(what, "HTTP", latencies(client.search, asked))
        yield _timed("Pedigree, two generations", "HTTP", latencies(client.pedigree, people))
    seconds = duckdb_scan(store, questions.misspelt(count // SCANNED + 1), python)
    yield _timed("Search, unseen misspellings", "DuckDB scan", seconds)


def duckdb_scan(store: Path, asked: list[Query], python: str) -> list[float]:
    with scratch() as folder, Collection(store) as collection:
        people, questions, results = folder / "people.csv", folder / "asked", folder / "seconds"
        with people.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("person", "forename", "surname"), *_names(collection)])
        questions.write_bytes(encode(asked))
        run([python, PEERS / "duckdb_scan.py", people, questions, results])
        return list(json.loads(results.read_text()))


def quality(store: Path, questions: Questions, count: int) -> Iterator[Row]:
    subjects = questions.subjects(count)
    asked = [questions.looking_for(subject) for subject in subjects]
    with Collection(store) as collection:
        tops = [
            [hit.person for hit in searching.search(collection, each).results] for each in asked
        ]
        found = [_holder(collection, who) in top for who, top in zip(subjects, tops, strict=True)]
        yield _share("The person sought is in the top ten", found)
        scan = Scan(collection)
        agreed = [
            top == [person for person, _ in scan.ranking(query)]
            for query, top in zip(asked[::SCANNED], tops[::SCANNED], strict=True)
        ]
        yield _share("The top ten are those of an exhaustive scan, in order", agreed)


def starts(store: Path, query: Query) -> Iterator[Row]:
    search = ("search", "--forename", query.forename, "--surname", query.surname, "--data", store)
    for what, start in {
        "`--help`": lambda: snaps_rt("--help").seconds,
        "`search`": lambda: snaps_rt(*search).seconds,
        "`serve`, until ready": lambda: _until_ready(store),
    }.items():
        yield what, f"{median(start() for _ in range(STARTS)):.2f} s"


def _until_ready(store: Path) -> float:
    start = time.perf_counter()
    with serving(store):
        return time.perf_counter() - start


def _holder(collection: Collection, subject: Subject) -> int:
    return queries.certificate(collection, subject.certificate_id).people[subject.role]


def _names(collection: Collection) -> Iterator[tuple[int, str, str]]:
    word = collection.vocabulary.names.word
    for person in collection.persons():
        forenames, surnames = person.profile.forenames, person.profile.surnames
        if forenames and surnames:
            yield person.id, word(commonest(forenames)).text, word(commonest(surnames)).text


def _timed(what: str, how: str, seconds: Sequence[float]) -> Row:
    rate = f"{len(seconds) / sum(seconds):,.0f}"
    return what, how, milliseconds(seconds, 50), milliseconds(seconds, 99), rate


def _share(what: str, outcomes: Sequence[bool]) -> Row:
    return what, f"{len(outcomes):,}", percent(sum(outcomes) / len(outcomes))


def report(data: DataSet, store: Path, count: int, python: str) -> None:
    questions = Questions(data)
    print_table(
        f"Queries on {data.name} ({data.size:,}), one at a time",
        ("Query", "Through", "Median", "p99", "A second"),
        speed(store, questions, count, python),
    )
    print_table(
        f"Search quality on {data.name}: a misspelt name, the kind, the year ±1 and the place",
        ("Outcome", "Searches", "%"),
        quality(store, questions, count),
    )
    print_table(
        f"Starting up on {data.name}",
        ("Command", f"Median of {STARTS}"),
        starts(store, questions.commonest(1)[0]),
    )


def main() -> None:
    parser = parser_of_sets(__doc__)
    parser.add_argument("--store", type=Path, help="one that holds the SET (default: ingest it)")
    parser.add_argument("--count", type=int, default=2_000, help="queries of each kind")
    add_peer_python(parser)
    options = parser.parse_args()
    if options.store and len(options.sets) > 1:
        parser.error("--store goes with one SET")
    print_setting()
    for data in options.sets:
        with scratch() as folder:
            if not options.store:
                snaps_rt("ingest", data.certificates, "--data", folder)
            report(data, options.store or folder, options.count, options.peer_python)


if __name__ == "__main__":
    main()
