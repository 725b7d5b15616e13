"""Options that can also come from a `SNAPS_RT_*` variable or one TOML file, in that order."""

import os
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final

import click

from snaps_rt.errors import SnapsError

PREFIX: Final = "SNAPS_RT_"
NAMES: Final = (
    "data",
    "host",
    "port",
    "tokens",
    "tls-cert",
    "tls-key",
    "url",
    "token",
    "kafka",
    "topic-prefix",
    "kafka-tls",
    "kafka-ca",
    "kafka-cert",
    "kafka-key",
    "kafka-user",
    "kafka-password",
    "kafka-mechanism",
    "closure-births",
    "closure-marriages",
    "closure-deaths",
)
_OTHER_VARIABLES: Final = ("config", "pure")  # the second is read when a wheel is built

Decorator = Callable[[Any], Any]


def setting(name: str, *parameter: str, **attributes: Any) -> Decorator:
    """The option `--name`. A command that has any such option also takes `--config`."""
    assert name in NAMES, name
    option = click.option(f"--{name}", *parameter, envvar=_variable(name), **attributes)

    def decorate(function: Any) -> Any:
        if all(each.name != "config" for each in getattr(function, "__click_params__", ())):
            function = _config_option(function)
        return option(function)

    return decorate


def _variable(name: str) -> str:
    return PREFIX + name.upper().replace("-", "_")


def _load(context: click.Context, option: click.Parameter, path: Path | None) -> None:
    variables = [_variable(name) for name in (*NAMES, *_OTHER_VARIABLES)]
    for variable in os.environ:
        if variable.startswith(PREFIX):
            _check_known(variable, variables, "the environment")
    if path is not None:
        values = _read(path)
        context.default_map = {
            parameter.name: values[name]
            for parameter in context.command.params
            if (name := parameter.opts[0].removeprefix("--")) in values and parameter.name
        }


def _read(path: Path) -> dict[str, str]:
    import tomllib

    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SnapsError(f"{path} is not TOML: {error}") from None
    for name, value in values.items():
        _check_known(name, NAMES, str(path))
        if not isinstance(value, str | int):
            raise SnapsError(f"{path}: `{name}` must be text, a whole number, true or false")
    return {name: str(value) for name, value in values.items()}


def _check_known(name: str, known: Collection[str], where: str) -> None:
    if name not in known:
        guess = "".join(f"; did you mean {each}?" for each in get_close_matches(name, known, 1))
        raise SnapsError(f"{name}, in {where}, is not a setting{guess}")


_config_option: Final = click.option(
    "--config",
    envvar=_variable("config"),
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    is_eager=True,
    expose_value=False,
    callback=_load,
    metavar="FILE",
    help="A TOML file of settings.",
)
