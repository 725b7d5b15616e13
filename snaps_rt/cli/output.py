"""Standard output, for what is a file and not a message."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import click


@contextmanager
def utf8_output() -> Iterator[TextIO]:
    """UTF-8 with plain line ends, whatever the terminal's settings."""
    output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    try:
        yield output
    finally:
        output.detach()


def echo_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)))
