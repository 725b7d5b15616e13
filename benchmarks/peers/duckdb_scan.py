"""Searches by scanning every person's name with DuckDB's Jaro-Winkler, for comparison.

    python benchmarks/peers/duckdb_scan.py PEOPLE.csv QUERIES.json SECONDS.json

PEOPLE has the columns person, forename and surname. Loading it is not timed.
"""

import json
import sys
import time
from pathlib import Path

import duckdb

SEARCH = """
    SELECT person,
        jaro_winkler_similarity(forename, ?) + jaro_winkler_similarity(surname, ?) AS score
    FROM people ORDER BY score DESC, person LIMIT 10"""


def main() -> None:
    people, queries, results = sys.argv[1:]
    database = duckdb.connect()
    database.read_csv(people, header=True).to_table("people")
    seconds = []
    for query in json.loads(Path(queries).read_bytes()):
        start = time.perf_counter()
        database.execute(SEARCH, (query["forename"], query["surname"])).fetchall()
        seconds.append(time.perf_counter() - start)
    Path(results).write_text(json.dumps(seconds))


if __name__ == "__main__":
    main()
