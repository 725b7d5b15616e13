import json

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command on the store in a fresh working folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, store="store"):
        return CliRunner().invoke(main, [*arguments, "--data", store], catch_exceptions=False)

    return invoke


@pytest.fixture
def write(tmp_path):
    """Writes a file with a line for each certificate or text, and gives its name."""

    def write_lines(name, *lines):
        texts = [line if isinstance(line, str) else json.dumps(line) for line in lines]
        (tmp_path / name).write_text("".join(text + "\n" for text in texts), encoding="utf-8")
        return name

    return write_lines
