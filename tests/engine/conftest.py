import pytest

from tests.engine.office import Office


@pytest.fixture
def office(tmp_path):
    with Office(tmp_path / "store") as opened:
        yield opened
