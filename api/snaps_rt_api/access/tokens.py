"""Bearer tokens. The file holds only their hashes, each with a holder's name and a role."""

import hashlib
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from snaps_rt.errors import SnapsError

Role = Literal["monitor", "researcher", "transcriber", "reviewer", "admin"]
Right = Literal["figures", "read", "cases", "submit", "judge", "administer"]

RIGHTS: Final[dict[Role, tuple[Right, ...]]] = {
    "monitor": ("figures",),
    "researcher": ("figures", "read", "cases"),
    "transcriber": ("submit",),
    "reviewer": ("figures", "read", "cases", "judge"),
    "admin": ("figures", "read", "cases", "submit", "judge", "administer"),
}


class Holder(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    role: Role
    sha256: str
    prefix: str = ""  # that the ids of their certificates must start with

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]


class TokenFile:
    """It is read again whenever it changes, so a token is issued or revoked with no restart."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._version: tuple[int, int, int] | None = None
        self._by_hash: dict[str, Holder] = {}

    def holders(self) -> list[Holder]:
        return list(self._current().values())

    def holder_of(self, token: str) -> Holder | None:
        return self._current().get(_hashed(token))

    def issue(self, name: str, role: Role, prefix: str = "") -> str:
        holders = self.holders() if self.path.exists() else []
        if any(holder.name == name for holder in holders):
            raise SnapsError(f"{name} has a token already; revoke it first")
        token = "snaps_" + secrets.token_urlsafe(32)
        self._write([*holders, Holder(name, role, _hashed(token), prefix)])
        return token

    def revoke(self, name: str) -> None:
        holders = self.holders()
        if all(holder.name != name for holder in holders):
            raise SnapsError(f"{self.path} has no token for {name}")
        self._write(holder for holder in holders if holder.name != name)

    def _current(self) -> dict[str, Holder]:
        try:
            status = self.path.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_size
            if version != self._version:
                holders = msgspec.json.decode(self.path.read_bytes(), type=list[Holder])
                self._by_hash, self._version = {each.sha256: each for each in holders}, version
        except (OSError, msgspec.DecodeError) as error:
            raise SnapsError(f"cannot read the tokens in {self.path}: {error}") from None
        return self._by_hash

    def _write(self, holders: Iterable[Holder]) -> None:
        """By renaming, so that a running service never reads half a file."""
        with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as fresh:
            fresh.write(msgspec.json.format(msgspec.json.encode(list(holders))) + b"\n")
        if self.path.exists():
            shutil.copymode(self.path, fresh.name)
            if os.geteuid() == 0:  # or the service's own user could no longer read it
                os.chown(fresh.name, self.path.stat().st_uid, self.path.stat().st_gid)
        Path(fresh.name).replace(self.path)


def _hashed(token: str) -> str:
    """A token is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
