"""The stored rows of what the commands have done."""

from typing import Literal

from msgspec import Struct

CauseType = Literal[
    "certificate", "correction", "retraction", "judgement", "undo", "relink", "gazetteer", "case"
]
# A mention, its person before and after (0 is nobody), its role's code, and its certificate's id,
# which is left empty if that certificate is the cause.
Move = tuple[int, int, int, int, str]


class Cause(Struct, frozen=True, omit_defaults=True, gc=False):
    """The command behind a change. `id` is the certificate's, the judgement's or the case's."""

    type: CauseType
    id: str | None = None
    revision: int | None = None


class ChangeRecord(Struct, array_like=True, gc=False):
    """A link that was cut and made again within the command leaves no trace here."""

    cause: Cause
    moves: list[Move]
    merges: int
    splits: int
    checksum: int  # of this record and all before it


class Totals(Struct):
    commands: int = 0  # accepted so far, which is also the number of the last
    last_mention: int = 0
    certificates: int = 0  # current ones: a correction adds none, and a retraction takes one away
    births: int = 0
    deaths: int = 0
    marriages: int = 0
    mentions: int = 0
    people: int = 0
    merges: int = 0
    splits: int = 0
    judgements: int = 0
    case_commands: int = 0  # the linker does not count these, so that they cannot sway it
    unlinked: int = 0  # commands that made the linker fail, and were stored without links
    erased: int = 0  # revisions whose text is gone
    largest_person: int = 0  # after a split of that person, a larger one shows when it next grows
    largest_person_mentions: int = 0
    checksum: int = 0  # of the change records: equal on replicas that agree
