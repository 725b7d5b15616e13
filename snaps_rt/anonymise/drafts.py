"""Output that takes its name only once it is whole and checked."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file in a private folder beside `path`, which it replaces unless the block raises."""
    with TemporaryDirectory(prefix=".anonymise-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path)


def write(path: Path, lines: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        if _is_zipped(path):
            # With no name or time in its header, the same key gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as zipped:
                zipped.writelines(lines)
        else:
            file.writelines(lines)
        file.flush()
        os.fsync(file.fileno())


def read_lines(path: Path) -> Iterator[bytes]:
    with gzip.open(path) if _is_zipped(path) else path.open("rb") as file:
        yield from file


def _is_zipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
