"""Options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

import click

from snaps_rt.cli.settings import Decorator, setting

EXISTING_FILE: Final = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER: Final = click.Path(file_okay=False, path_type=Path)


def store_option(*, required: bool) -> Decorator:
    meaning = "The folder that holds the store."
    return setting("data", "folder", required=required, type=FOLDER, metavar="DIR", help=meaning)


def with_options(
    function: Callable[..., None], options: Sequence[Decorator]
) -> Callable[..., None]:
    """They are listed in the help in this order."""
    for option in reversed(options):
        function = option(function)
    return function


def first_given(**alternatives: object) -> str:
    """Which of two options counts: a flag beats a variable, and a variable beats the file."""
    source = click.get_current_context().get_parameter_source
    order = ["COMMANDLINE", "ENVIRONMENT", "DEFAULT_MAP"]
    ranks = sorted(
        (order.index(given.name), name)
        for name, value in alternatives.items()
        if value is not None and (given := source(name))
    )
    if not ranks or (len(ranks) > 1 and ranks[0][0] == ranks[1][0]):
        flags = {each.name: each.opts[0] for each in click.get_current_context().command.params}
        raise click.UsageError(f"Give either {' or '.join(flags[name] for name in alternatives)}.")
    return ranks[0][1]


data_option = store_option(required=True)
port_option = setting(
    "port",
    type=click.IntRange(0, 65535),
    default=8080,
    show_default=True,
    metavar="N",
    help="The port to listen on; 0 takes any that is free.",
)
url_option = setting(
    "url", metavar="URL", help="A running service's address, such as http://127.0.0.1:8080."
)
token_option = setting("token", help="For --url. Best given as SNAPS_RT_TOKEN.")
