import pytest

from tests.streams.kafka import Kafka


@pytest.fixture
def kafka(broker):
    return Kafka(broker)
