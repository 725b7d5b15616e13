"""Prints a store's answers to many questions, for a test to compare between processes."""

import sys
from itertools import pairwise
from pathlib import Path

from snaps_rt.engine import explain, queries, searching
from snaps_rt.engine.collection import Collection
from snaps_rt.search.query import Query


def answers(collection):
    for one, other in pairwise([person.id for person in collection.persons()]):
        found = queries.person(collection, one)
        yield found
        yield queries.pedigree(collection, one)
        yield queries.kinship(collection, one, other)
        yield explain.why(collection, one)
        yield explain.why_not(collection, one, other)
        if found.forename and (surname := found.surname):
            yield searching.search(collection, Query(found.forename, surname))
            yield searching.search(collection, Query(found.forename, father_surname=surname))


if __name__ == "__main__":
    with Collection(Path(sys.argv[1])) as opened:
        print(*answers(opened), sep="\n")
