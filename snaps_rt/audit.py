"""The audit log: who searched, viewed, exported and judged. It holds ids, and no names."""

import getpass
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

import msgspec

from snaps_rt.errors import SnapsError

FILE_NAME: Final = "audit.jsonl"


def record(
    folder: Path, who: str, action: str, ids: Iterable[int | str] = (), address: str | None = None
) -> None:
    """The file is opened each time, so that it can be rotated by renaming."""
    entry = {"time": datetime.now(UTC), "who": who, "from": address, "action": action}
    path = folder / FILE_NAME
    try:
        with open(path, "ab", buffering=0, opener=_private) as log:
            log.write(msgspec.json.encode(entry | {"ids": list(ids)}) + b"\n")
    except OSError as error:
        raise SnapsError(f"cannot write the audit log, {path}: {error.strerror}") from None


def record_from_shell(folder: Path, action: str, ids: Iterable[int | str] = ()) -> None:
    try:
        user = getpass.getuser()
    except KeyError, OSError:  # a container's user may have no name
        user = str(os.getuid())
    record(folder, f"shell:{user}", action, ids)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
