"""The options that say where Kafka is and how to get in, gathered into one argument."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, NamedTuple

import click
from click.core import ParameterSource

from snaps_rt.cli.options import EXISTING_FILE, with_options
from snaps_rt.cli.settings import Decorator, setting

if TYPE_CHECKING:
    from snaps_rt_streams.broker import Broker
    from snaps_rt_streams.topics import Topics

_BROKER: Final = re.compile(r"(?:\[[0-9a-fA-F:]+\]|[\w.-]+):(\d{1,5})")
_TOPIC_PREFIX: Final = re.compile(r"[A-Za-z0-9._-]{1,200}")
_MECHANISMS: Final = ("SCRAM-SHA-512", "SCRAM-SHA-256", "PLAIN")


class Kafka(NamedTuple):
    """Plain values, so that the process which answers queries loads no Kafka client."""

    address: str
    topic_prefix: str
    kafka_tls: bool
    kafka_ca: Path | None
    kafka_cert: Path | None
    kafka_key: Path | None
    kafka_user: str | None
    kafka_password: str | None
    kafka_mechanism: str

    def connect(self) -> tuple[Broker, Topics]:
        from snaps_rt_streams.broker import Broker
        from snaps_rt_streams.credentials import Credentials
        from snaps_rt_streams.topics import Topics

        address, topic_prefix, *_ = self
        return Broker(address, Credentials(*self[2:])), Topics(topic_prefix)


def kafka_options(purpose: str, *, required: bool = False) -> Decorator:
    """The command gets `kafka`: a `Kafka`, or None if `--kafka` is not given."""
    broker = setting(
        "kafka", metavar="HOST:PORT", required=required, callback=_check_brokers, help=purpose
    )

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        @wraps(function)
        def gathering(kafka: str | None, **arguments: Any) -> None:
            given = {name: arguments.pop(name) for name in Kafka._fields[1:]}
            function(kafka=_gathered(kafka, given), **arguments)

        return with_options(gathering, (broker, *_OPTIONS))

    return decorate


def _gathered(address: str | None, given: dict[str, Any]) -> Kafka | None:
    if address is None:
        for name in given:
            if (
                click.get_current_context().get_parameter_source(name)
                is not ParameterSource.DEFAULT
            ):
                raise click.UsageError(f"--{name.replace('_', '-')} needs --kafka.")
        return None
    kafka = Kafka(address, **given)
    if bool(kafka.kafka_user) != bool(kafka.kafka_password):
        raise click.UsageError("--kafka-user and --kafka-password go together.")
    if kafka.kafka_key and not kafka.kafka_cert:
        raise click.UsageError("--kafka-key needs --kafka-cert.")
    return kafka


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


_OPTIONS: Final = (
    setting(
        "topic-prefix",
        default="snaps",
        show_default=True,
        metavar="P",
        callback=_check_prefix,
        help="What the names of the collection's topics start with.",
    ),
    setting("kafka-tls", is_flag=True, help="Use TLS. Each of the options below implies it."),
    setting("kafka-ca", type=EXISTING_FILE, help="Trust this authority, and not the system's."),
    setting("kafka-cert", type=EXISTING_FILE, help="A client certificate, as PEM."),
    setting("kafka-key", type=EXISTING_FILE, help="Its key, if that is in another file."),
    setting("kafka-user", metavar="NAME", help="Sign in with SASL."),
    setting("kafka-password", help="Best given as SNAPS_RT_KAFKA_PASSWORD, or in --config."),
    setting(
        "kafka-mechanism", type=click.Choice(_MECHANISMS), default=_MECHANISMS[0], show_default=True
    ),
)
