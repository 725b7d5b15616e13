"""TLS and SASL for the connection to Kafka."""

import ssl
from dataclasses import dataclass, field
from pathlib import Path

from snaps_rt.errors import SnapsError


@dataclass(frozen=True)
class Credentials:
    """Giving any of them turns TLS on, so a password never travels in the clear."""

    tls: bool = False
    ca: Path | None = None
    certificate: Path | None = None
    key: Path | None = None
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    mechanism: str = "SCRAM-SHA-512"

    @property
    def is_encrypted(self) -> bool:
        return bool(self.tls or self.ca or self.certificate or self.user)

    def context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.ca)
            if self.certificate:
                context.load_cert_chain(self.certificate, self.key)
        except OSError as error:
            raise SnapsError(f"cannot use the TLS files given for Kafka: {error}") from None
        return context
