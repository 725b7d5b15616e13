"""What the reader has noticed, for the closing summary."""

from collections.abc import Iterator

from msgspec import Struct

from snaps_rt.certificates.ages import read_age
from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.words import fold
from snaps_rt.display import counted
from snaps_rt.sheets.fields import DATE_FIELDS, Path


class Findings(Struct):
    """Of sheets only. A date counts as read if it gives at least a range of years."""

    notes: list[str] = []
    skipped: int = 0  # rows with nothing but a number
    partial: bool = False  # a table was passed over, or these are only the rows once refused
    dates: int = 0
    dates_read: int = 0
    ages: int = 0
    ages_read: int = 0

    def count(self, values: dict[Path, str]) -> None:
        for path, text in values.items():
            if path[0] != "extra" and path[-1] in DATE_FIELDS and fold(text):
                date = read_date(text)
                self.dates += 1
                self.dates_read += bool(date and date.first)
            elif path[0] != "extra" and path[-1] == "age" and fold(text):
                self.ages += 1
                self.ages_read += read_age(text) is not None

    def shares_read(self) -> Iterator[str]:
        for noun, given, read in (
            ("date", self.dates, self.dates_read),
            ("age", self.ages, self.ages_read),
        ):
            if given:
                # Rounded down, so that 100% means all.
                yield f"{1000 * read // given / 10:.1f}% of {counted(given, noun)}"
