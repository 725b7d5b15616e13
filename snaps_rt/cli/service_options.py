"""Options of the commands that run the service or talk to it."""

import re
from collections.abc import Callable
from typing import Any, Final

import click
from click.core import ParameterSource

DEFAULT_PORT: Final = 8080

_BROKER: Final = re.compile(r"(?:\[[0-9a-fA-F:]+\]|[\w.-]+):(\d{1,5})")
_TOPIC_PREFIX: Final = re.compile(r"[A-Za-z0-9._-]{1,200}")


def _check_brokers(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    for address in [] if text is None else text.split(","):
        match = _BROKER.fullmatch(address)
        if not match or not 0 < int(match[1]) < 65536:
            raise click.BadParameter("give HOST:PORT, such as 127.0.0.1:9092")
    return text


def _check_prefix(context: click.Context, option: click.Parameter, text: str) -> str:
    if not _TOPIC_PREFIX.fullmatch(text):
        raise click.BadParameter("Kafka allows only letters, digits, '.', '_' and '-'")
    return text


def kafka_option(purpose: str, *, required: bool = False) -> Callable[[Any], Any]:
    return click.option(
        "--kafka", metavar="HOST:PORT", required=required, callback=_check_brokers, help=purpose
    )


def refuse_prefix_without_kafka(kafka: str | None) -> None:
    source = click.get_current_context().get_parameter_source("topic_prefix")
    if kafka is None and source is not ParameterSource.DEFAULT:
        raise click.UsageError("--topic-prefix needs --kafka.")


topic_prefix_option = click.option(
    "--topic-prefix",
    default="snaps",
    show_default=True,
    metavar="P",
    callback=_check_prefix,
    help="What the names of the collection's topics start with.",
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 takes any that is free.",
)
