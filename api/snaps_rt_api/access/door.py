"""Where the service listens, and what stands guard there."""

import errno
import ipaddress
import logging
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from snaps_rt.errors import SnapsError
from snaps_rt_api.access.tokens import TokenFile

log = logging.getLogger(__name__)


class Door(NamedTuple):
    listener: socket.socket
    tokens: TokenFile | None
    tls: ssl.SSLContext | None

    @property
    def address(self) -> str:
        host, port = self.listener.getsockname()[:2]
        return f"{'https' if self.tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"

    def warn_if_in_the_clear(self) -> None:
        if self.tls is None and not is_loopback(self.listener.getsockname()[0]):
            log.warning("Tokens and certificates travel unencrypted; see --tls-cert")


@contextmanager
def open_door(
    host: str,
    port: int,
    tokens: Path | None = None,
    tls_certificate: Path | None = None,
    tls_key: Path | None = None,
) -> Iterator[Door]:
    token_file = None if tokens is None else TokenFile(tokens)
    if not (token_file and token_file.holders()) and not is_loopback(host):
        raise SnapsError(
            f"{host} is not a loopback address, and there are no tokens to guard it; "
            "make one with `snaps-rt token add`, and give --tokens"
        )
    tls = _tls(tls_certificate, tls_key) if tls_certificate else None
    with _listen(host, port) as listener:
        yield Door(listener, token_file, tls)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _tls(certificate: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except OSError as error:
        raise SnapsError(f"cannot use the certificate {certificate} and its key: {error}") from None
    return context


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SnapsError(f"port {port} is already in use; choose another with --port") from None
        raise SnapsError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
