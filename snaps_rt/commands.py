"""What can be asked of the resolver, and what it answers.

Commands are the truth: the rest of a store is derived from them, in order.
"""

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


class Judge(Struct, tag=2, array_like=True):
    judgement: Judgement


class Unjudge(Struct, tag=3, array_like=True):
    """Undoes the judgement with this id."""

    id: str


Command = Submit | Judge | Unjudge


class Receipt(Struct, gc=False):
    """The outcome of one command. `id` is the certificate's or the judgement's."""

    id: str | None
    status: Status
    people: dict[str, int] = {}  # role (or `left` and `right`) to person, just after this command
    warnings: list[str] = []
    errors: list[str] = []


_decoder: msgspec.msgpack.Decoder[Command] = msgspec.msgpack.Decoder(Command)
decode_command = _decoder.decode
