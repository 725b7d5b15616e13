"""Files of refused rows, each in its sheet's own layout, to be mended and loaded again."""

import csv
import re
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, Final, TextIO

from snaps_rt.certificates.files import Origin, Piece
from snaps_rt.display import as_text

REASON: Final = "REFUSED: "  # starts the cell that is added, which the reader passes over


class RefusedRows:
    """A sheet gets a file only once it has a row to put there. `create` is given its stem."""

    def __init__(self, create: Callable[[str], TextIO]) -> None:
        self._create = create
        self._writers: dict[str, Any] = {}

    def add(self, piece: Piece, reason: str) -> None:
        if piece.origin is None:
            return
        if piece.source not in self._writers:
            self._writers[piece.source] = self._start(piece.source, piece.origin)
        cells = [*map(as_text, piece.origin.cells), f"{REASON}line {piece.line}: {reason}"]
        self._writers[piece.source].writerow(cells)

    def _start(self, source: str, origin: Origin) -> Any:
        file = self._create(stem_of(source))
        file.write("\ufeff")  # which tells Excel that it is UTF-8
        writer = csv.writer(file, delimiter=origin.separator)
        writer.writerows(map(as_text, cells) for cells in origin.heading)
        return writer


class RefusedFolder(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.paths: list[Path] = []
        self.rows = RefusedRows(self._create)
        self._folder = folder

    def _create(self, stem: str) -> TextIO:
        """An earlier file may be half mended, so it is never written over."""
        self._folder.mkdir(parents=True, exist_ok=True)
        names = (f"{stem}.refused{f'-{number}' if number > 1 else ''}.csv" for number in count(1))
        path = next(path for name in names if not (path := self._folder / name).exists())
        file = self.enter_context(path.open("x", encoding="utf-8", errors="replace", newline=""))
        self.paths.append(path)
        return file


def stem_of(source: str) -> str:
    stem = re.sub(r"\.(?:csv|tsv|txt|xlsx?|ods|gz|refused(?:-\d+)?)\b", "", Path(source).name)
    return re.sub(r"[^\w.-]+", "-", stem).strip("-")
