"""`snaps-rt token`: who may use the service."""

from pathlib import Path
from typing import get_args

import click

from snaps_rt.cli.settings import setting
from snaps_rt.display import printable

_tokens_option = setting(
    "tokens",
    "path",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file that `serve --tokens` reads.",
)


@click.group("token")
def command() -> None:
    """Issue, list and revoke tokens. A running service sees each change at once."""


@command.command()
@click.argument("name")
@click.option("--role", required=True, help="monitor, researcher, transcriber, reviewer or admin.")
@click.option("--prefix", default="", help="A transcriber may then send only ids that start so.")
@_tokens_option
def add(name: str, role: str, prefix: str, path: Path) -> None:
    """Print a new token for NAME. Only its hash is kept, so it cannot be shown again."""
    from snaps_rt_api.access.tokens import Role, TokenFile

    roles = {each: each for each in get_args(Role)}
    if role not in roles:
        raise click.BadParameter(f"give one of {', '.join(roles)}", param_hint="--role")
    if prefix and role != "transcriber":
        raise click.UsageError("--prefix is for a transcriber.")
    click.echo(TokenFile(path).issue(name, roles[role], prefix))


@command.command("list")
@_tokens_option
def listing(path: Path) -> None:
    """Each holder's name, role and prefix."""
    from snaps_rt_api.access.tokens import TokenFile

    for holder in TokenFile(path).holders():
        click.echo("\t".join(map(printable, (holder.name, holder.role, holder.prefix))).rstrip())


@command.command()
@click.argument("name")
@_tokens_option
def revoke(name: str, path: Path) -> None:
    """Withdraw NAME's token."""
    from snaps_rt_api.access.tokens import TokenFile

    TokenFile(path).revoke(name)
