import pytest

from tests.api.running import Service


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """One service for the tests that need no store of their own. Each uses its own ids."""
    with Service("serve", "--data", tmp_path_factory.mktemp("shared") / "store") as running:
        yield running
        assert "Traceback" not in running.log
