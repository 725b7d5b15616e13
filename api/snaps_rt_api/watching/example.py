"""A search to try, for someone who does not know what the store holds."""

from collections.abc import Callable

from msgspec import Struct

from snaps_rt.engine.collection import Collection


class Example(Struct):
    query: dict[str, str]  # parameters of /v1/search
    person: int  # its first hit
    relatives: int  # in their pedigree


class Suggestion(Struct):
    example: Example | None


Suggest = Callable[[Collection], Example | None]


def no_example(collection: Collection) -> None:
    """Real people are not put on show."""
