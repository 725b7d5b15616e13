"""What the resolver has done lately, for the operator. It is not stored, and decides nothing."""

from msgspec import Struct


class Workload(Struct):
    certificates: dict[tuple[str, str], int] = {}  # by kind and status
    candidates: dict[int, int] = {}  # how many commands had so many candidates scored
    refusals: dict[str, int] = {}  # candidates, by the rule that barred them
    cached_rows: int = 0


class Following(Struct):
    """How a replica stands with its journal, in Kafka's messages."""

    lag: int = 0
    caught_up: bool = False  # it has applied all that the journal held when it started
    publishing: bool = False
    published: int = 0  # the last change seen on the changes topic
    intake_lag: int = 0
    rejected: int = 0
