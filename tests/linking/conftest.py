from tests.engine.conftest import office  # noqa: F401
