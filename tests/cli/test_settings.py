import json
from datetime import date

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main
from tests.builders import birth, death, marriage


def run(*arguments, stdin=None, **variables):
    arguments = list(map(str, arguments))
    return CliRunner().invoke(main, arguments, stdin, variables, catch_exceptions=False)


def fill(folder, *certificates):
    file = folder.with_suffix(".jsonl")
    file.write_text("\n".join(map(json.dumps, certificates)))
    assert run("ingest", file, "--data", folder).exit_code == 0


def exported(*options, **variables):
    result = run("export", "certificates", *options, **variables)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line)["id"] for line in result.stdout.splitlines()]


def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path):
    for name in ("flag", "variable", "file"):
        fill(tmp_path / name, birth(name, "1870", "Ann Ross"))
    config = tmp_path / "snaps.toml"
    config.write_text(f'data = "{tmp_path / "file"}"\nport = 1\nkafka-tls = true')
    variable = {"SNAPS_RT_DATA": str(tmp_path / "variable")}
    assert exported("--config", config) == exported(SNAPS_RT_CONFIG=str(config)) == ["file"]
    assert exported("--config", config, **variable) == ["variable"]
    assert exported("--config", config, "--data", tmp_path / "flag", **variable) == ["flag"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('topic_prefix = "x"', "did you mean topic-prefix?"),
        ('[kafka]\nuser = "x"', "`kafka` must be text"),
        ("port = ", "is not TOML"),
        ('port = "eighty"', "--port"),
        ('kafka-user = "x"', "--kafka-user needs --kafka"),
        ('kafka = "127.0.0.1:1"\nkafka-user = "x"', "go together"),
    ],
)
def test_a_mistake_in_the_file_is_an_error(tmp_path, text, said):
    (tmp_path / "snaps.toml").write_text(text)
    result = run("serve", "--data", tmp_path / "store", "--config", tmp_path / "snaps.toml")
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_a_mistyped_variable_is_an_error(tmp_path):
    result = run("serve", "--data", tmp_path, SNAPS_RT_TOKNES="tokens.json")
    assert (result.exit_code, "did you mean SNAPS_RT_TOKENS?" in result.stderr) == (2, True)


def test_open_only_leaves_out_whatever_could_still_be_closed(tmp_path):
    year = date.today().year
    fill(
        tmp_path / "store",
        birth("old birth", str(year - 102), "Ann Ross"),
        birth("young birth", str(year - 99), "Ann Ross"),
        birth("vague birth", f"abt {year - 101}", "Ann Ross"),
        birth("misdated birth", str(year - 150), "Ann Ross", registered=str(year - 50)),
        birth("undated birth", None, "Ann Ross"),
        birth("garbled birth", "3 May", "Ann Ross"),
        marriage("old marriage", str(year - 77), "Hugh Gunn", "Ann Ross"),
        marriage("young marriage", str(year - 74), "Hugh Gunn", "Ann Ross"),
        death("old death", str(year - 52), "Ann Ross"),
        death("young death", str(year - 49), "Ann Ross"),
    )
    options = "--data", tmp_path / "store", "--open-only"
    assert exported(*options) == ["old birth", "old marriage", "old death"]
    assert exported(*options, "--closure-deaths", 10, SNAPS_RT_CLOSURE_BIRTHS="200") == [
        "old marriage",
        "old death",
        "young death",
    ]
    assert run("export", "certificates", *options[:2], "--closure-deaths", 10).exit_code == 2
