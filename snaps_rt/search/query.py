"""What a search asks for."""

from typing import Final

from msgspec import Struct

MAX_LIMIT: Final = 100
MAX_TEXT_LENGTH: Final = 200


class Query(Struct, forbid_unknown_fields=True):
    """`kind` filters, and says which event the years and place are of. The rest only score.

    Values are as the user gave them; `terms.read_terms` checks them.
    """

    forename: str
    surname: str
    kind: str | None = None
    sex: str | None = None
    year_from: int | None = None
    year_to: int | None = None
    place: str | None = None
    limit: int = 10
