"""A real Prometheus, with the shipped configuration, scrapes a real replica on Kafka."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest
from prometheus_client.parser import text_string_to_metric_families
from snaps_rt_api.access.tokens import TokenFile

from deploy.kafka.broker import free_port
from tests.api.running import Service, eventually, population, snaps_rt
from tests.deploy.files import DEPLOY, ROOT, alerts, run, tool
from tests.streams.kafka import Kafka

DASHBOARD = json.loads((DEPLOY / "grafana/dashboards/snaps-rt.json").read_text())
PANEL_QUERIES = [
    target["expr"].replace("$__rate_interval", "1m")
    for panel in DASHBOARD["panels"]
    for target in panel["targets"]
]


class Prometheus:
    def __init__(self, address):
        self._address = address

    def get(self, path, **parameters):
        url = f"http://{self._address}/api/v1/{path}?{urlencode(parameters)}"
        with build_opener(ProxyHandler({})).open(url, timeout=30) as answer:
            return json.load(answer)["data"]

    def query(self, expression):
        return self.get("query", query=expression)["result"]

    def has_scraped_twice(self):
        try:
            return self.query("rate(snaps_commands_total[1m])")
        except URLError:
            return False


@contextmanager
def scraping(folder):
    address = f"127.0.0.1:{free_port()}"
    options = ["--config.file=prometheus.yml", "--storage.tsdb.path=data"]
    command = [tool("prometheus"), *options, f"--web.listen-address={address}"]
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            prometheus = Prometheus(address)
            eventually(lambda: process.poll() or prometheus.has_scraped_twice(), "it has scraped")
            yield prometheus
        finally:
            process.kill()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    tool("prometheus")
    return shutil.copytree(DEPLOY / "prometheus", tmp_path_factory.mktemp("etc") / "prometheus")


@pytest.fixture(scope="module")
def replica(folder, broker):
    tokens = TokenFile(folder.parent / "tokens.json")
    (folder / "monitor.token").write_text(tokens.issue("prometheus", "monitor") + "\n")
    options = ("--data", folder.parent / "store", "--tokens", tokens.path, *Kafka(broker).options)
    with Service("serve", *options) as service:
        admin = service.using(tokens.issue("admin", "admin"))
        assert admin.submit_lines(population(30)).status == 200
        snaps_rt("backup", folder.parent / "backup", "--data", folder.parent / "store")
        admin.search("Ann", "Gunn")
        eventually(lambda: admin.metric("snaps_publisher"), "it publishes")
        yield admin


@pytest.fixture(scope="module")
def prometheus(folder, replica):
    config = folder / "prometheus.yml"
    config.write_text(config.read_text().replace("15s", "200ms"))
    (folder / "targets.yml").write_text(f'- targets: ["{replica.url.removeprefix("http://")}"]')
    with scraping(folder) as running:
        yield running


@pytest.mark.parametrize("targets", ["prometheus/targets.yml", "compose/targets.yml"])
def test_promtool_accepts_the_configuration(tmp_path, targets):
    shutil.copytree(DEPLOY / "prometheus", tmp_path, dirs_exist_ok=True)
    shutil.copy(DEPLOY / targets, tmp_path)
    (tmp_path / "monitor.token").touch()
    result = run("promtool", "check", "config", "--lint-fatal", tmp_path / "prometheus.yml")
    assert "WARNING" not in result.stdout + result.stderr


def test_prometheus_gets_in_with_a_monitor_token(prometheus, replica):
    assert replica.using(None).get("/metrics").status == 401
    [checksum] = prometheus.query("snaps_checksum")
    assert int(checksum["value"][1]) == replica.stats["checksum"] > 0


def test_every_panel_has_data(prometheus):
    assert [query for query in PANEL_QUERIES if not prometheus.query(query)] == []


def test_every_alert_is_loaded_and_evaluates(prometheus):
    def health():
        groups = prometheus.get("rules")["groups"]
        return {rule["name"]: rule["health"] for group in groups for rule in group["rules"]}

    eventually(lambda: "unknown" not in health().values(), "each rule has been evaluated")
    assert health() == dict.fromkeys(alerts(), "ok")


def test_a_healthy_replica_raises_no_alert(prometheus):
    raised = [name for name, rule in alerts().items() if prometheus.query(rule["expr"])]
    # These depend on the machine that runs the tests.
    assert [name for name in raised if not name.startswith(("SnapsDisk", "SnapsSlow"))] == []


def test_every_series_that_an_alert_selects_exists(prometheus):
    expressions = " ".join(rule["expr"] for rule in alerts().values())
    # A healthy service has no answers of that status.
    selectors = re.findall(r"snaps_\w+(?:\{.*?\})?", expressions.replace('"500"', '"200"'))
    assert selectors
    assert [selector for selector in set(selectors) if not prometheus.query(selector)] == []


def test_the_manual_lists_exactly_the_metrics_that_are_served(replica):
    families = text_string_to_metric_families(replica.get("/metrics").body.decode())
    served = {each.name + "_total" * (each.type == "counter") for each in families}
    listed = re.findall(r"`(snaps_\w+)`", (ROOT / "docs/monitoring.md").read_text())
    assert set(listed) == {name for name in served if not name.endswith("_created")}
