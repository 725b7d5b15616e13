"""Ways in which the same certificates might arrive. Each ends with the same current texts."""

import json
from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.json import encode

from snaps_rt.certificates.schema import PRINCIPALS

WRONG_SHARE = 0.05

Lines = list[bytes]
Document = dict[str, Any]


def shuffled(lines: Lines) -> Lines:
    return Random(1).sample(lines, len(lines))


def by_kind(lines: Lines) -> Lines:
    return sorted(lines, key=lambda line: json.loads(line)["kind"])


def mistaken(lines: Lines) -> Lines:
    """Some arrive wrong. At a random later time half are corrected, and half withdrawn."""
    random = Random(1)
    documents = [json.loads(line) for line in lines]
    of_kind = grouped_by_kind(documents)
    arrivals: dict[bytes, float] = {line: position for position, line in enumerate(lines)}
    chosen = random.sample(range(len(lines)), round(WRONG_SHARE * len(lines)))
    for turn, position in enumerate(chosen):
        right = documents[position]
        wrong = with_relatives_of(right, random.choice(of_kind[right["kind"]]))
        if turn % 2:
            del arrivals[lines[position]]
            remedy = revised(right)
        else:
            wrong["id"] = f"{right['id']}/spurious"
            remedy = revised({**wrong, "retracted": True})
        arrivals[encode(wrong)] = position
        arrivals[encode(remedy)] = random.uniform(position + 0.5, len(lines))
    return sorted(arrivals, key=arrivals.__getitem__)


def grouped_by_kind(documents: list[Document]) -> dict[str, list[Document]]:
    of_kind = defaultdict(list)
    for document in documents:
        of_kind[document["kind"]].append(document)
    return of_kind


def with_relatives_of(document: Document, other: Document) -> Document:
    """As if the copyist's eye had slipped a line. It draws links into the wrong family."""
    principals = {role: party for role, party in document["people"].items() if role in PRINCIPALS}
    return {**document, "people": {**other["people"], **principals}}


def revised(document: Document) -> Document:
    return {**document, "revision": document.get("revision", 1) + 1}


AS_GIVEN = "Date"
ORDERS: dict[str, Callable[[Lines], Lines]] = {
    AS_GIVEN: list,
    "Reversed": lambda lines: lines[::-1],
    "Shuffled": shuffled,
    "By kind": by_kind,
    f"{WRONG_SHARE:.0%} wrong at first": mistaken,
}
