"""The real broker of `make kafka`, and a plain client's view of one collection's topics."""

import asyncio
import json
import socket
import subprocess
import uuid

from aiokafka import AIOKafkaProducer
from aiokafka.admin import AIOKafkaAdminClient
from snaps_rt_streams.broker import Broker
from snaps_rt_streams.reading import reading

from deploy.kafka.broker import free_port, prepare
from tests.api.running import eventually


class LocalBroker:
    def __init__(self, folder, *settings):
        self._port = free_port()
        self.address = f"127.0.0.1:{self._port}"
        self._command = prepare(folder, self._port, *settings)
        self._log = folder / "broker.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *failure):
        self.kill()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def start(self):
        with self._log.open("a") as log:
            self._process = subprocess.Popen(self._command, stdout=log, stderr=log)
        eventually(self._is_listening, "the broker listens")
        self.administer(lambda admin: admin.list_topics())

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def administer(self, request):
        async def ask():
            admin = AIOKafkaAdminClient(bootstrap_servers=self.address)
            await admin.start()
            try:
                return await request(admin)
            finally:
                await admin.close()

        return asyncio.run(ask())

    def _is_listening(self):
        assert self._process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port)) == 0


class Kafka:
    """Topics under a prefix that no other test uses."""

    def __init__(self, broker):
        self.broker = broker
        self.prefix = f"test-{uuid.uuid4().hex[:8]}"
        self.options = ("--kafka", broker.address, "--topic-prefix", self.prefix)

    def produce(self, topic, values, **fields):
        """A dict goes as JSON, and anything else as it is."""

        async def send():
            async with AIOKafkaProducer(bootstrap_servers=self.broker.address) as producer:
                deliveries = [
                    await producer.send(f"{self.prefix}.{topic}", _encoded(value), **fields)
                    for value in values
                ]
                await asyncio.gather(*deliveries)

        asyncio.run(send())

    def partitions(self, topic):
        names = [f"{self.prefix}.{topic}"]
        [described] = self.broker.administer(lambda admin: admin.describe_topics(names))
        return len(described["partitions"])

    def messages(self, topic):
        """All that is committed now to a topic of one partition."""

        async def read():
            async with reading(Broker(self.broker.address), f"{self.prefix}.{topic}") as reader:
                return [message async for message in reader.between(*await reader.bounds())]

        return asyncio.run(read())

    def documents(self, topic, at_least=0):
        eventually(lambda: len(self.messages(topic)) >= at_least, f"{topic} holds {at_least}")
        return [json.loads(message.value) for message in self.messages(topic)]


def _encoded(value):
    return json.dumps(value).encode() if isinstance(value, dict) else value
