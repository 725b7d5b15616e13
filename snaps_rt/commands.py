"""What can be asked of the resolver, and what it answers.

Commands are the truth: the rest of a store is derived from them, in order.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

Status = Literal["accepted", "unchanged", "stale", "conflict", "rejected"]
Key = Annotated[str, Meta(min_length=1, max_length=512)]
Remark = Annotated[str, Meta(max_length=4000)]


class Submit(Struct, tag=1, array_like=True, gc=False):
    """A certificate, correction or retraction: JSON as it was sent, not yet checked."""

    text: bytes


class MentionKey(Struct, forbid_unknown_fields=True):
    certificate_id: Key
    role: Key


class Judgement(Struct, forbid_unknown_fields=True):
    """A human's ruling on two stored mentions."""

    id: Key
    left: MentionKey
    right: MentionKey
    verdict: Literal["same", "different"]
    reason: Remark = ""
    author: Remark = ""

    def certificates(self) -> list[str]:
        return list(dict.fromkeys([self.left.certificate_id, self.right.certificate_id]))


class Judge(Struct, tag=2, array_like=True):
    judgement: Judgement


class Unjudge(Struct, tag=3, array_like=True):
    """Undoes the judgement with this id."""

    id: str


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """What decides links. Each switch names a technique of the SNAPS paper, for ablation."""

    scorer: Literal["log-odds", "paper"] = "log-odds"
    bootstrap: bool = True
    prop_a: bool = True
    prop_c: bool = True
    amb: bool = True
    rel: bool = True
    ref: bool = True
    second_thoughts: bool = True


class Relink(Struct, tag=4, array_like=True):
    """Links everything afresh, with these settings and today's linker.

    If it moves more mentions than one change record should hold, `continued` ones take the rest.
    """

    settings: Settings
    continued: bool = False


class Locate(Struct, tag=5, array_like=True):
    """Gazetteer entries: for each folded name, all its places, in millionths of a degree.

    A name with none is removed.
    """

    places: dict[str, list[tuple[int, int]]]


class SaveCase(Struct, tag=6, array_like=True):
    """A whole case, as JSON that has been checked. `replaces` is the revision it must follow."""

    id: str
    text: bytes
    replaces: int | None = None


class Reported(Struct, array_like=True):
    """A relative as a report gave them. It has no names, which may have to be erased."""

    person: int
    relation: str
    father: int | None
    mother: int | None
    checksums: dict[str, int]


class NoteReport(Struct, tag=7, array_like=True):
    id: str
    date: str  # as ISO 8601
    relatives: list[Reported]


class DeleteCase(Struct, tag=8, array_like=True):
    id: str


class Expunged(Struct, tag=9, array_like=True):
    """What is left of each command of a deleted case. It keeps the numbering, and does nothing."""

    id: str


CaseCommand = SaveCase | NoteReport | DeleteCase | Expunged
Command = Submit | Judge | Unjudge | Relink | Locate | CaseCommand


def runs(commands: Sequence[Command]) -> Iterator[slice]:
    """The stretches that can each be one commit. A relink must be alone in its own."""
    start = 0
    for position, command in enumerate(commands):
        if isinstance(command, Relink):
            if start < position:
                yield slice(start, position)
            start = position + 1
            yield slice(position, start)
    if start < len(commands) or not commands:
        yield slice(start, len(commands))


class Receipt(Struct, gc=False):
    """The outcome of one command. `id` is the certificate's, the judgement's or the case's."""

    id: str | None
    status: Status
    people: dict[str, int] = {}  # role (or `left` and `right`) to person, just after this command
    warnings: list[str] = []
    errors: list[str] = []

    @property
    def is_refusal(self) -> bool:
        return self.status in ("rejected", "conflict")


_decoder: msgspec.msgpack.Decoder[Command] = msgspec.msgpack.Decoder(Command)
decode_command = _decoder.decode
