import pytest

from snaps_rt.engine.resolver import Resolver


@pytest.fixture
def resolver(tmp_path):
    with Resolver(tmp_path / "store") as opened:
        yield opened
