import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from snaps_rt.engine.collection import Collection

ROOT = Path(__file__).parent.parent
SOURCES = ("snaps_rt", "api", "streams", "pyproject.toml", "setup.py", "README.md")
QUESTIONS = (
    "search --forename Jon --surname Ros",
    "search --forename Mary --father-surname Ross --spouse-forename Donald",
    "pedigree 1 --degree 3 --condition cancer --format json",
    "pedigree 1 --generations 3 --format svg",
    "kinship 1 2",
    "export gedcom",
)

pytestmark = pytest.mark.timeout(600)


def install(folder, **environment):
    source, site = folder / "source", folder / "site"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, source], env=os.environ | environment, check=True)
    return site


def snaps_rt(site, *arguments):
    """Run from `site`, which Python then searches before the checkout."""
    command = [sys.executable, "-m", "snaps_rt", *arguments]
    return subprocess.run(command, cwd=site, check=True, stdout=subprocess.PIPE).stdout


def web_files(folder):
    return {path.relative_to(folder) for path in (folder / "snaps_rt_api" / "web").rglob("*")}


def digest_of_ingest(site, certificates, store):
    snaps_rt(site, "ingest", certificates, "--data", store)
    with Collection(store) as collection:
        assert collection.totals.merges > 1000
        assert collection.totals.unlinked == 0
        return collection.database.digest()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    snaps_rt(ROOT, "simulate", "--out", folder / "set", "-n", "3000", "--noise", "0.2")
    certificates = next((folder / "set").glob("certificates*"))
    return certificates, digest_of_ingest(ROOT, certificates, folder / "store")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_compiled_wheel_stores_and_answers_the_same_as_the_source(tmp_path, plain):
    site = install(tmp_path, MYPYC_OPT_LEVEL="0")  # the same C, in a fraction of the time
    assert list(site.glob("snaps_rt/linking/linker.*.so"))
    assert digest_of_ingest(site, plain[0], tmp_path / "store") == plain[1]
    # Compiled code checks its annotations as it runs, so each compiled path has to be run.
    (tmp_path / "table.csv").write_text(
        "id,name\n" + "".join(f"{n},Ann {n % 3}\n" for n in range(99))
    )
    matching = "match", tmp_path / "table.csv", "--id", "id"
    assert snaps_rt(site, *matching) == snaps_rt(ROOT, *matching)
    for question in QUESTIONS:
        arguments = [*question.split(), "--data", tmp_path / "store"]
        assert snaps_rt(site, *arguments) == snaps_rt(ROOT, *arguments) != b""


def test_wheel_installs_and_works_without_a_compiler(tmp_path, plain):
    site = install(tmp_path, CC=str(tmp_path / "no-such-compiler"))
    assert not list(site.rglob("*.so"))
    assert web_files(site) == web_files(ROOT / "api") != set()
    assert digest_of_ingest(site, plain[0], tmp_path / "store") == plain[1]
