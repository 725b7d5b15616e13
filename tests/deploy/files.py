"""The files of `deploy/`, and the programs that read them."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml

from snaps_rt.cli.main import main

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def tool(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        pytest.skip(f"{name} is not installed")
    return path


def attempt(program, *arguments, cwd=None, **variables):
    command, env = [tool(program), *map(str, arguments)], os.environ | variables
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)


def run(*command, **options):
    result = attempt(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def read_yaml(path):
    return yaml.safe_load((DEPLOY / path).read_text())


@cache
def alerts():
    groups = read_yaml("prometheus/alerts.yml")["groups"]
    return {rule["alert"]: rule for group in groups for rule in group["rules"]}


def parsed(arguments):
    """The options that `snaps-rt` would run with. It runs nothing."""
    context = main.context_class(main)
    command = main
    while hasattr(command, "resolve_command"):
        name, command, arguments = command.resolve_command(context, list(arguments))
    return command.make_context(name, arguments, parent=context).params
