"""A drawing as plain data, in pixels from the top left."""

from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from snaps_rt.pedigree.views import Sex

RADIUS: Final = 16  # of a symbol
DIAMOND_RADIUS: Final = 19  # so that it looks as large as the others
LABEL_WIDTH: Final = 78
LABEL_DROP: Final = 24  # from the centre of a symbol to the top of its label
FONT_SIZE: Final = 10
LINE_HEIGHT: Final = 12
MARGIN: Final = 16
NUMERALS_WIDTH: Final = 48

Point = tuple[int, int]
Tone = Literal["plain", "name", "quiet", "doubt", "repeat"]


class Text(NamedTuple):
    words: str
    tone: Tone = "plain"


@dataclass(slots=True)
class Symbol:
    """One appearance of a person. The label is centred beneath it."""

    person: int
    x: int
    y: int
    sex: Sex
    number: str = ""  # such as "II-3"; the same at each appearance
    label: list[Text] = field(default_factory=list)
    title: str = ""  # all that the label may have shortened
    deceased: bool = False
    affected: bool = False
    proband: bool = False
    adopted: bool = False
    doubtful: bool = False  # as the child of the parents above
    repeated: bool = False

    @property
    def bottom(self) -> int:
        return self.y + LABEL_DROP + LINE_HEIGHT * len(self.label)

    def reach(self, offset: int) -> int:
        """How far the outline is from one axis, at a distance along it from the centre."""
        if self.sex == "M":
            return RADIUS
        if self.sex == "F":
            return round(float((RADIUS**2 - offset**2) ** 0.5))
        return DIAMOND_RADIUS - abs(offset)


@dataclass(slots=True)
class Line:
    """Lines are joined only where one ends on another."""

    family: int  # its index in the pedigree's families
    kind: Literal["couple", "descent", "sibship", "child"]
    points: list[Point]
    double: bool = False
    dashed: bool = False
    doubtful: bool = False
    hops: list[Point] = field(default_factory=list)  # where it crosses another line


@dataclass(slots=True)
class Layout:
    title: str
    symbols: list[Symbol]  # by row, and then from the left
    lines: list[Line]
    generations: list[tuple[str, int]]  # each row's numeral and its y
    width: int
    height: int
    condition: str | None
    truncated: bool
    has_twins: bool
