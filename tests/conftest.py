"""A real Kafka broker, and real `snaps-rt` processes that no test can leave running."""

import os
from contextlib import ExitStack

import pytest

from deploy.kafka.broker import missing_tools
from tests.api.running import Service
from tests.streams.kafka import LocalBroker


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    if missing := missing_tools():
        pytest.skip(f"the Kafka broker needs Java 25 and Maven; not found: {', '.join(missing)}")
    with LocalBroker(tmp_path_factory.mktemp("kafka")) as running:
        yield running


@pytest.fixture
def serve(tmp_path):
    """Starts `snaps-rt serve` with the given options, and returns when it is ready."""
    with ExitStack() as services:

        def start(*options, store="store"):
            arguments = ("serve", "--data", tmp_path / store, *options)
            return services.enter_context(Service(*arguments))

        yield start


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker. So do all on Kafka, as two cores suit one broker at a time."""
    for item in items:
        is_on_kafka = "broker" in item.fixturenames or item.path.parent.name == "streams"
        group = "kafka" if is_on_kafka else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip could only hide a fault."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"under CI=true a skip is a failure. {report.longrepr[-1]}"
    return report
