"""The compose file and the Dockerfile, as far as they can be checked with no Docker engine."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
import yaml

from tests.deploy.files import DEPLOY, ROOT, attempt, parsed, read_yaml, run

SERVICES = read_yaml("compose.yaml")["services"]
OURS = [name for name, service in SERVICES.items() if service["image"] == "snaps-rt"]
DOCKERFILE = (DEPLOY / "Dockerfile").read_text()


@pytest.fixture
def copy(tmp_path):
    """With no `.env` that the developer may have made."""
    return shutil.copytree(DEPLOY, tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))


def test_compose_accepts_it(copy):
    config = run("docker-compose", "config", cwd=copy, GRAFANA_PASSWORD="chosen").stdout
    grafana = yaml.safe_load(config)["services"]["grafana"]
    assert grafana["environment"]["GF_SECURITY_ADMIN_PASSWORD"] == "chosen"


def test_grafana_has_no_default_password(copy):
    result = attempt("docker-compose", "config", cwd=copy, GRAFANA_PASSWORD="")
    assert result.returncode != 0
    assert "set GRAFANA_PASSWORD" in result.stderr


def test_ports_are_published_on_loopback_only():
    ports = [port for service in SERVICES.values() for port in service.get("ports", ())]
    assert {port.rsplit(":", 2)[0] for port in ports} == {"127.0.0.1"}
    assert "ports" not in SERVICES["kafka"]


def test_every_mounted_file_exists():
    mounts = [mount for service in SERVICES.values() for mount in service.get("volumes", ())]
    files = [DEPLOY / mount.split(":")[0] for mount in mounts if mount.startswith(".")]
    assert files
    assert [path for path in files if not path.exists()] == []


@pytest.mark.parametrize("name", OURS)
def test_each_command_and_setting_parses(name, monkeypatch, tmp_path):
    service, tokens = SERVICES[name], tmp_path / "tokens.json"
    tokens.touch()
    for variable, value in service["environment"].items():
        monkeypatch.setenv(variable, str(tokens) if variable == "SNAPS_RT_TOKENS" else value)
    options = parsed([*service.get("entrypoint", ())[1:], *service["command"]])
    if options.get("host") == "0.0.0.0":
        assert options["tokens"] == tokens
        assert f"{name}:{options['port']}" in read_yaml("compose/targets.yml")[0]["targets"]


@pytest.mark.parametrize("name", ["replica-a", "replica-b", "token"])
def test_the_store_and_the_tokens_are_in_volumes_that_the_user_owns(name):
    service, settings = SERVICES[name], SERVICES[name]["environment"]
    mounted = {mount.split(":")[1] for mount in service["volumes"]}
    assert str(Path(settings["SNAPS_RT_TOKENS"]).parent) in mounted
    assert settings.get("SNAPS_RT_DATA") in {None, *mounted}
    assert mounted <= set(re.search(r"install -d -o snaps-rt .*", DOCKERFILE)[0].split())


def test_the_image_does_not_run_as_root():
    last_stage = DOCKERFILE.rpartition("\nFROM ")[2]
    assert int(re.findall(r"^USER (\d+)", last_stage, re.MULTILINE)[-1]) > 0


def test_the_builder_gets_every_package_and_nothing_unnamed():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    everything, *rules = [line for line in lines if not line.startswith("#")]
    admitted = {rule[1:] for rule in rules if rule.startswith("!")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["setuptools"]["package-dir"].values()
    assert everything == "*"
    assert admitted >= {*packages, project["project"]["readme"], "pyproject.toml", "setup.py"}
