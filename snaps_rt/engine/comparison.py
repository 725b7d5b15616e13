"""How two linkings of the same commands differ."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.rows import Move
from snaps_rt.linking.mention import ROLE_NAMES
from snaps_rt.pedigree.describe import written_name

EXAMPLES: Final = 5
MOVES_A_PART: Final = 500
_TRIM_EVERY: Final = 1_000  # persons


class Regrouping(NamedTuple):
    """Each example is two mentions, in words, that are one person on one side only."""

    number: int
    examples: list[tuple[str, str]]


class Comparison(NamedTuple):
    people_before: int
    people_after: int
    merges: Regrouping
    splits: Regrouping


def compare(before: Collection, after: Collection) -> Comparison:
    """A mention that moves from one person to another is a split and a merge."""
    return Comparison(
        before.totals.people, after.totals.people, _parted(after, before), _parted(before, after)
    )


def moves_in_parts(before: Collection, after: Collection) -> list[list[Move]]:
    """At least one part. Moves that touch one person stay together, so each part stands alone."""
    moves_of: dict[int, list[Move]] = {}
    for move in _moves(before, after):
        moves_of.setdefault(move[1], []).append(move)
        moves_of.setdefault(move[2], []).append(move)
    parts: list[list[Move]] = [[]]
    for start in list(moves_of):
        connected, waiting = set(), [start]
        while waiting:
            for move in moves_of.pop(waiting.pop(), ()):
                connected.add(move)
                waiting += move[1:3]
        if connected and len(parts[-1]) >= MOVES_A_PART:
            parts.append([])
        parts[-1] += sorted(connected)
    return parts


def _moves(before: Collection, after: Collection) -> Iterator[Move]:
    for position, person in enumerate(before.persons()):
        if position % _TRIM_EVERY == 0:
            after.tables.trim()
        for mention in person.mentions:
            if (owner := after.people.owner(mention.number)) != person.id:
                key = after.register.certificate(mention.certificate).key
                yield mention.number, person.id, owner, mention.role, key


def _parted(whole: Collection, divided: Collection) -> Regrouping:
    """The cuts that the second collection makes in the persons of the first."""
    cuts = 0
    examples: list[tuple[str, str]] = []
    for position, person in enumerate(whole.persons()):
        if position % _TRIM_EVERY == 0:
            divided.tables.trim()
        parts: dict[int, int] = {}
        for mention in person.mentions:
            parts.setdefault(divided.people.owner(mention.number), mention.number)
        cuts += len(parts) - 1
        if len(parts) > 1 and len(examples) < EXAMPLES:
            one, other, *_ = sorted(parts.values())
            examples.append((_describe(whole, one), _describe(whole, other)))
    return Regrouping(cuts, examples)


def _describe(collection: Collection, number: int) -> str:
    mention = collection.people.mention(number)
    certificate, role = (
        collection.register.certificate(mention.certificate),
        ROLE_NAMES[mention.role],
    )
    name = written_name(certificate.parties()[role]) or "someone unnamed"
    return f"{name} ({role} on {certificate.key})"
