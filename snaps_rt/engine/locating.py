"""Loading a gazetteer: from a CSV file to the commands that make the store's equal to it."""

import io
from typing import Final

from msgspec import Struct

from snaps_rt.certificates.words import fold
from snaps_rt.commands import Locate
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.coverage import NO_PLACE, coverage
from snaps_rt.errors import InvalidInputError
from snaps_rt.linking.gazetteer import DEGREE, Point
from snaps_rt.sheets.grids import Row, text_grid

MAX_BYTES: Final = 32 << 20
MAX_NAMESAKES: Final = 1_000  # places of one name
POINTS_A_COMMAND: Final = 5_000  # with the longest names, this is 600 kB in the journal
_HEADINGS: Final = {
    "name": ("name", "place", "place name", "placename"),
    "latitude": ("latitude", "lat"),
    "longitude": ("longitude", "long", "lon", "lng"),
}

Places = dict[str, list[Point]]


class Loaded(Struct):
    names: int  # in the gazetteer now
    changed: int  # names added, moved or removed


class Located(Struct):
    """How much of a store its gazetteer can place."""

    names: int
    placed: list[str]
    ambiguous: list[str]  # these and the unlisted give no evidence
    unlisted: list[str]


def read_places(content: bytes) -> Places:
    """All or nothing, since half a gazetteer makes an ambiguous name look certain."""
    rows = text_grid(io.BytesIO(content), "gazetteer", None).rows()
    name_at, latitude_at, longitude_at = _columns(next(rows, Row(1, [])))
    found: dict[str, set[Point]] = {}
    for row in rows:
        if row.problem:
            raise InvalidInputError(f"line {row.line}: {row.problem}")
        north, east = _cell(row, latitude_at), _cell(row, longitude_at)
        if (name := fold(_cell(row, name_at))) and (north or east):
            point = _degrees(row, "latitude", north, 90), _degrees(row, "longitude", east, 180)
            found.setdefault(name, set()).add(point)
            if len(found[name]) > MAX_NAMESAKES:
                raise InvalidInputError(
                    f"line {row.line}: at most {MAX_NAMESAKES:,} places may share a name"
                )
    if not found:
        raise InvalidInputError("the gazetteer lists no place with coordinates")
    return {name: sorted(points) for name, points in found.items()}


def replacing(stored: Places, places: Places) -> list[Locate]:
    """No commands if they are equal already."""
    commands: list[Locate] = []
    room = 0
    for name in sorted(stored.keys() | places.keys()):
        points = places.get(name, [])
        if points != stored.get(name):
            if room < max(len(points), 1):
                commands.append(Locate({}))
                room = POINTS_A_COMMAND
            commands[-1].places[name] = points
            room -= max(len(points), 1)
    return commands


def loaded(places: Places, commands: list[Locate]) -> Loaded:
    return Loaded(len(places), sum(len(command.places) for command in commands))


def located(collection: Collection) -> Located:
    gazetteer = collection.vocabulary.gazetteer
    answer = Located(gazetteer.size, [], [], [])
    for name in sorted({covered.place for covered in coverage(collection)} - {NO_PLACE}):
        meanings = len(gazetteer.meanings(fold(name)))
        (answer.unlisted, answer.placed, answer.ambiguous)[min(meanings, 2)].append(name)
    return answer


def _columns(header: Row) -> list[int]:
    headings = [fold(cell) for cell in header.cells]
    columns = []
    for field, known in _HEADINGS.items():
        found = [headings.index(heading) for heading in known if heading in headings]
        if not found:
            raise InvalidInputError(f"the gazetteer's first line must name a `{field}` column")
        columns.append(found[0])
    return columns


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _degrees(row: Row, field: str, text: str, most: int) -> int:
    try:
        degrees = float(text.replace(",", "."))
        if abs(degrees) <= most:
            return round(degrees * DEGREE)
    except ValueError:
        pass
    raise InvalidInputError(
        f"line {row.line}: the {field} must be decimal degrees from -{most} to {most}, not {text!r}"
    )
