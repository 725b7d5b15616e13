"""What the service and its children say to each other."""

from msgspec import Struct

from snaps_rt.commands import Command, Receipt
from snaps_rt.engine.workload import Following, Workload


class Start(Struct, tag=True, array_like=True):
    work: bytes  # a pickled function; it comes from the parent, over a socket with no address


class Stop(Struct, tag=True, array_like=True):
    pass


class Ready(Struct, tag=True, array_like=True):
    commands: int = 0  # in the store, if the child is the resolver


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

    commands: int  # now durable
    seconds: float
    workload: Workload


class Standing(Struct, tag=True, array_like=True):
    following: Following


class Queried(Struct, tag=True, array_like=True):
    """Someone is searching."""


Message = (
    Start | Stop | Ready | Failed | Apply | Applied | NotApplied | Committed | Standing | Queried
)
