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

    @property
    def possible_faults(self) -> str:
        """Why a running broker might close the connection."""
        if not self.is_encrypted:
            return "needs --kafka-tls"
        ours = "the user, password or mechanism" if self.user else "this client's certificate"
        return f"has no TLS there, is not vouched for by --kafka-ca, or refuses {ours}"

    def context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cafile=self.ca)
        except OSError as error:
            raise SnapsError(f"{self.ca} must hold an authority as PEM: {error}") from None
        if self.ca:
            # Clusters' own authorities often lack extensions that only Python insists on.
            # The chain, its dates and the host's name are checked all the same.
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        try:
            if self.certificate:
                context.load_cert_chain(self.certificate, self.key)
        except OSError as error:
            raise SnapsError(
                f"{self.certificate} must hold a certificate as PEM, with its key there or in "
                f"--kafka-key: {error}"
            ) from None
        return context
