"""A seeded fault run: certificates stream in while processes are killed at random with SIGKILL.

python -m tests.streams.faults certificates.jsonl.gz --kills 50
"""

import argparse
import gzip
import json
import os
import signal
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

from snaps_rt.engine.collection import Collection
from tests.api.running import Process, Service, eventually, snaps_rt
from tests.engine.mirror import mirror, stored_links
from tests.streams.kafka import Kafka, LocalBroker

VICTIMS = ("resolver", "intake", "broker", "serve", "intake worker", "resolver")
REPLICAS = ("one", "other")


class Deployment(ExitStack):
    """Two replicas and a further intake worker. Whatever has died is started again."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.kafka = Kafka(self.enter_context(LocalBroker(folder / "broker")))
        self.replicas, self.worker = {}, None
        self.revive()

    def revive(self):
        for name in REPLICAS:
            if name not in self.replicas or self.replicas[name].process.poll() is not None:
                if name in self.replicas:
                    assert self.replicas[name].process.returncode < 0, self.replicas[name].log
                arguments = "serve", "--data", self.folder / name, *self.kafka.options
                self.replicas[name] = self.enter_context(Service(*arguments))
        if self.worker is None or self.worker.process.poll() is not None:
            self.worker = self.enter_context(Process("intake", *self.kafka.options))

    def stored(self):
        self.revive()
        return [replica.stats["certificates"] for replica in self.replicas.values()]

    def kill(self, victim, name):
        if victim == "broker":
            self.kafka.broker.kill()
            self.kafka.broker.start()
        elif victim == "serve":
            self.replicas[name].kill()
        elif victim == "intake worker":
            self.worker.kill()
        else:
            children = self.replicas[name].children
            [pid] = eventually(lambda: [p for p in children() if _job(p) == victim][:1], victim)
            os.kill(pid, signal.SIGKILL)


def _job(pid):
    """Told from what it has loaded and holds open, so one that is just starting has none."""
    with suppress(OSError):
        if os.getpriority(os.PRIO_PROCESS, pid) > os.getpriority(os.PRIO_PROCESS, 0):
            return "rates"
        if any(link.readlink().name == "LOCK" for link in Path(f"/proc/{pid}/fd").iterdir()):
            return "resolver"
        if "/faust/" in Path(f"/proc/{pid}/maps").read_text():
            return "intake"
    return None


def fault_run(folder, certificates, kills, seed):
    """Each kill comes just after a share of the certificates has begun to be stored."""
    random, killed = Random(seed), Counter()
    victims = [VICTIMS[number % len(VICTIMS)] for number in range(kills)]
    random.shuffle(victims)
    with Deployment(folder) as deployment:
        for number, victim in enumerate(victims):
            start, end = (len(certificates) * each // kills for each in (number, number + 1))
            deployment.kafka.produce("births", certificates[start:end])
            eventually(lambda start=start: max(deployment.stored()) > start, "some are stored")
            time.sleep(random.uniform(0, 0.1))
            deployment.kill(victim, random.choice(REPLICAS))
            killed[victim] += 1
        return killed, _check(deployment, certificates)


def _check(deployment, certificates):
    kafka, count = deployment.kafka, len(certificates)
    keys = {json.loads(text)["id"] for text in certificates}
    eventually(lambda: deployment.stored() == [count, count], "both hold everything")
    eventually(lambda: {each["id"] for each in kafka.documents("receipts")} == keys, "receipts")
    changes = kafka.documents("changes", at_least=count)
    assert sorted(change["cause"]["id"] for change in changes) == sorted(keys)
    with Collection(deployment.folder / "one") as collection:
        assert mirror(changes) == stored_links(collection)
    one, other = (snaps_rt("verify", "--data", deployment.folder / name) for name in REPLICAS)
    assert (one.returncode, other.returncode) == (0, 0), one.stdout + other.stdout
    assert one.stdout == other.stdout
    assert one.stdout.startswith(f"commands {count}\n")
    return one.stdout


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="gzipped JSON Lines, each with an id of its own")
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    lines = gzip.decompress(options.file.read_bytes()).splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        killed, verdict = fault_run(Path(scratch), lines, options.kills, options.seed)
    print(f"Killed: {dict(killed)}\nNothing is lost or doubled. On both replicas:\n{verdict}")
