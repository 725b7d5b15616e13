"""What a search asks for."""

from typing import Final

from msgspec import Struct

MAX_LIMIT: Final = 100
MAX_TEXT_LENGTH: Final = 200


class Query(Struct, forbid_unknown_fields=True):
    """`kind` and `radius` (km) filter, and the rest only score.

    `kind` also says which event the years and place are of.
    Values are as the user gave them; `terms.read_terms` checks them.
    """

    forename: str | None = None
    surname: str | None = None
    kind: str | None = None
    sex: str | None = None
    year_from: int | None = None
    year_to: int | None = None
    place: str | None = None
    limit: int = 10
    radius: float | None = None
    father_forename: str | None = None
    father_surname: str | None = None
    mother_forename: str | None = None
    mother_surname: str | None = None
    spouse_forename: str | None = None
    spouse_surname: str | None = None
