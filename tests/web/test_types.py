import shutil
import subprocess
from pathlib import Path

import pytest
import snaps_rt_api

from tests.web.declarations import declarations

OPTIONS = "--allowJs --checkJs --noEmit --strict --noUnusedLocals --target es2022 --skipLibCheck"


@pytest.mark.skipif(not shutil.which("tsc"), reason="TypeScript's `tsc` is not on the PATH")
def test_the_pages_fit_the_types_of_the_api(tmp_path):
    (tmp_path / "api.d.ts").write_text(declarations())
    scripts = Path(snaps_rt_api.__file__).with_name("web").rglob("*.js")
    command = ["tsc", *OPTIONS.split(), "api.d.ts", *scripts]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
