"""The units and what goes with them, installed under a folder of the test's own."""

import getpass
import grp
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from snaps_rt import audit
from tests.builders import birth
from tests.deploy.files import DEPLOY, attempt, parsed, read_yaml, run
from tests.engine.office import Office

ROTATE = DEPLOY / "snaps-rt-rotate-backups"
BIN = Path(sys.executable).parent
SERVICES = ["snaps-rt-serve@a.service", "snaps-rt-intake.service", "snaps-rt-backup@a.service"]


@pytest.fixture
def root(tmp_path):
    shutil.copytree(DEPLOY / "systemd", tmp_path / "units")
    shutil.copytree(DEPLOY / "settings", tmp_path / "etc/snaps-rt")
    shutil.copy(DEPLOY / "logrotate.conf", tmp_path)
    for path in filter(Path.is_file, list(tmp_path.rglob("*"))):
        path.write_text(
            re.sub(r"/(opt|etc|var/lib)/snaps-rt", rf"{tmp_path}\g<0>", path.read_text())
        )
    for folder in ("opt/snaps-rt/bin", "etc/snaps-rt/tokens"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "etc/snaps-rt/tokens/tokens.json").touch()
    for program in (BIN / "snaps-rt", ROTATE):
        (tmp_path / "opt/snaps-rt/bin" / program.name).symlink_to(program)
    return tmp_path


def directive(root, unit, name, instance="a"):
    line = re.search(rf"^{name}=(.*)", (root / "units" / unit).read_text(), re.MULTILINE)[1]
    return shlex.split(line.replace("%i", instance))


def analyze(root, *arguments):
    return run("systemd-analyze", *arguments, SYSTEMD_UNIT_PATH=f"{root / 'units'}:")


def test_systemd_accepts_the_units(root):
    result = analyze(root, "verify", *SERVICES, "snaps-rt-backup@a.timer")
    assert "snaps-rt" not in result.stderr  # an unknown directive is only a warning


@pytest.mark.parametrize("unit", SERVICES)
def test_each_service_is_confined(root, unit):
    analyze(root, "security", "--offline=true", "--threshold=20", unit)


def test_the_replicas_listen_where_prometheus_looks(root):
    starts = [directive(root, "snaps-rt-serve@.service", "ExecStart", name) for name in "ab"]
    replicas = [parsed(arguments) for _, *arguments in starts]
    addresses = [f"{each['host']}:{each['port']}" for each in replicas]
    assert addresses == read_yaml("prometheus/targets.yml")[0]["targets"]
    assert all(each["tokens"] and each["kafka"] for each in replicas)


def test_the_intake_command_parses(root):
    _, *arguments = directive(root, "snaps-rt-intake.service", "ExecStart")
    assert parsed(arguments)["kafka"] == "127.0.0.1:9092"


@pytest.fixture
def store(root):
    """Where the unit of replica `a` puts it."""
    return parsed(directive(root, "snaps-rt-serve@.service", "ExecStart")[1:])["folder"]


def back_up(root, keep):
    variables = directive(root, "snaps-rt-backup@.service", "Environment")
    command = directive(root, "snaps-rt-backup@.service", "ExecStart")
    command = [word.replace("${KEEP}", keep) for word in command]
    return attempt(*command, **dict(variable.split("=") for variable in variables))


@pytest.fixture
def backups(root):
    folder = root / "var/lib/snaps-rt-backups/a"
    for name in ("2001-01-01T020000Z", "2002-01-01T020000Z", "before-upgrade"):
        (folder / name).mkdir(parents=True)
        (folder / name / "backup.json").touch()
        (folder / name / "CURRENT").touch()
    (folder / "2003-01-01T020000Z/unfinished").mkdir(parents=True)
    return folder


def test_a_backup_prunes_old_and_unfinished_ones_and_no_others(root, store, backups):
    with Office(store) as office:
        office.apply(birth("b", "1870-01-01", "Ann Gunn"))
        digest = office.digest()
        assert back_up(root, "2").returncode == 0
    kept, fresh, named = sorted(backups.iterdir())
    assert (kept.name, named.name) == ("2002-01-01T020000Z", "before-upgrade")
    assert digest in (fresh / "backup.json").read_text()


@pytest.mark.parametrize(("keep", "message"), [("1", "there is no store"), ("0", "1 or more")])
def test_a_failed_backup_prunes_nothing(root, backups, keep, message):
    result = back_up(root, keep)
    assert result.returncode == 2
    assert message in result.stderr
    assert len(list(backups.iterdir())) == 4


def test_the_audit_log_is_rotated_and_goes_on(root, store):
    rule, owner = root / "logrotate.conf", f"su {getpass.getuser()} {grp.getgrgid(os.getgid())[0]}"
    rule.write_text(rule.read_text().replace("su snaps-rt snaps-rt", owner))
    rule.chmod(0o644)
    store.mkdir(parents=True)
    audit.record(store, "earlier", "search")
    run("logrotate", "--force", "--state", root / "state", rule)
    audit.record(store, "later", "search")
    current, rotated = [path.read_text() for path in sorted(store.iterdir())]
    assert ("earlier" in rotated, "earlier" in current, "later" in current) == (True, False, True)
