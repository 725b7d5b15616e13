"""Options that several commands share."""

from pathlib import Path

import click

data_option = click.option(
    "--data",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder that holds the store.",
)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
verbose_option = click.option(
    "-v", "--verbose", is_flag=True, help="List every refusal and warning, not just a summary."
)
