"""What the service and its children say to each other."""

from msgspec import Struct

from snaps_rt.commands import Command, Receipt


class Start(Struct, tag=True, array_like=True):
    work: bytes  # a pickled function; it comes from the parent, over a socket with no address


class Stop(Struct, tag=True, array_like=True):
    pass


class Ready(Struct, tag=True, array_like=True):
    pass


class Failed(Struct, tag=True, array_like=True):
    """A child's last words."""

    reason: str
    transient: bool


class Apply(Struct, tag=True, array_like=True):
    ticket: int
    commands: list[Command]


class Applied(Struct, tag=True, array_like=True):
    ticket: int
    receipts: list[Receipt]


class NotApplied(Struct, tag=True, array_like=True):
    ticket: int
    reason: str
    transient: bool


class Committed(Struct, tag=True, array_like=True):
    """The store has changed. It always comes before the `Applied` that tells how."""


class Queried(Struct, tag=True, array_like=True):
    """Someone is searching."""


Message = Start | Stop | Ready | Failed | Apply | Applied | NotApplied | Committed | Queried
