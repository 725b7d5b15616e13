"""The entry point. Each subcommand is the `command` of the module that bears its name.

Those modules import the engine inside their functions, so that `--help` loads none of it.
"""

import gc
from importlib import import_module
from typing import Any

import click

from snaps_rt.errors import SnapsError

SUBCOMMANDS = (
    "demo",
    "ingest",
    "serve",
    "intake",
    "send",
    "search",
    "pedigree",
    "kinship",
    "case",
    "export",
    "report",
    "retract",
    "gazetteer",
    "rejected",
    "token",
    "backup",
    "restore",
    "verify",
    "relink",
    "simulate",
    "evaluate",
    "anonymise",
    "match",
)


class Failure(click.ClickException):
    exit_code = 2


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        command: click.Command = import_module(f"snaps_rt.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (SnapsError, OSError) as error:
            raise Failure(str(error)) from None


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="snaps-rt")
def main() -> None:
    """Link birth, death and marriage certificates into people and families, as they arrive."""
    # At the usual 700, a pedigree's objects outlive several sweeps, and bring on full ones.
    gc.set_threshold(10_000)
