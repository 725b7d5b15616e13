"""The secret on which the offset, the pseudonyms, the ids and the order all depend."""

import hmac
import secrets
from pathlib import Path
from random import Random
from typing import Final, Self

from snaps_rt.errors import InvalidInputError

SHORTEST_KEY: Final = 16  # bytes
TOKEN_BYTES: Final = 10  # so that millions of ids do not collide


class Secret:
    def __init__(self, key: bytes | None = None) -> None:
        self._key = secrets.token_bytes() if key is None else key

    @classmethod
    def from_file(cls, path: Path) -> Self:
        key = path.read_bytes().strip()
        if len(key) < SHORTEST_KEY:
            raise InvalidInputError(
                f"{path}: a key needs at least {SHORTEST_KEY} bytes; "
                "make one with `openssl rand -hex 32`"
            )
        return cls(key)

    def random(self, purpose: str) -> Random:
        """A stream for each purpose, so that what one reveals says nothing of another."""
        return Random(self._digest("stream", purpose))

    def token(self, purpose: str, text: str) -> str:
        return self._digest(purpose, text)[:TOKEN_BYTES].hex()

    def _digest(self, purpose: str, text: str) -> bytes:
        return hmac.digest(self._key, f"{purpose}\0{text}".encode(), "sha256")
