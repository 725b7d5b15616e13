"""A file's bytes, made ready to be read as a sheet."""

import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Final, cast

from snaps_rt.errors import InvalidInputError

LARGEST_WORKBOOK: Final = 2 << 30  # bytes once unzipped; a worksheet is held in memory
_GZIP_MAGIC: Final = b"\x1f\x8b"


def unzipped(stream: io.BufferedReader) -> io.BufferedReader:
    is_zipped = stream.peek(2).startswith(_GZIP_MAGIC)
    return cast(io.BufferedReader, gzip.GzipFile(fileobj=stream)) if is_zipped else stream


@contextmanager
def rereadable(content: IO[bytes], stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A sheet is read more than once, which a pipe does not allow. `content` is from `stream`."""
    if stream.seekable():
        yield content
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(content, copy)
        copy.seek(0)
        yield copy


@contextmanager
def damage_as_bad_input() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise InvalidInputError("the gzip file is cut short") from None
    except (OSError, UnicodeError, zlib.error) as error:
        raise InvalidInputError(str(error)) from None
