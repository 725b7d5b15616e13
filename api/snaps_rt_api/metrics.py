"""Counting, for Prometheus and the dashboard alike. No label holds anything that a user sent."""

import collections
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Final, NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from snaps_rt.certificates.schema import ROLES
from snaps_rt.commands import Receipt
from snaps_rt.engine.backup import last_backup_time
from snaps_rt.engine.rows import Totals
from snaps_rt.engine.workload import Following, Workload
from snaps_rt.linking.constraints import OF_ANCESTORS, RULE_NAMES
from snaps_rt_api.watching.history import History
from snaps_rt_api.watching.reasons import ON_KAFKA, reason_for

_SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_CANDIDATES: Final = (0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 1024)
_QUERY_ROUTES: Final = ("GET /v1/search", "GET /v1/people/")


class Metrics:
    """What is counted as it happens, since this process started."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self.history = History()
        self._cached_rows = 0
        self._certificates = Counter(
            "snaps_certificates", "Certificates received", ["kind", "status"], registry=registry
        )
        self._refusals = Counter(
            "snaps_links_refused", "Candidates barred", ["constraint"], registry=registry
        )
        self._candidates = Histogram(
            "snaps_candidates", "Scored for a command", buckets=_CANDIDATES, registry=registry
        )
        self._commits = Histogram(
            "snaps_commit_seconds", "To link and sync a batch", buckets=_SECONDS, registry=registry
        )
        self._requests = Histogram(
            "snaps_request_seconds", "To answer", ["route"], buckets=_SECONDS, registry=registry
        )
        self._responses = Counter(
            "snaps_responses", "HTTP answers", ["route", "status"], registry=registry
        )
        # Prometheus cannot see the first increase of a series that starts above zero.
        for kind in (*ROLES, "retraction"):
            for status in ("accepted", "unchanged", "stale", "conflict"):
                self._certificates.labels(kind, status)
        for rule in (*RULE_NAMES.values(), OF_ANCESTORS):
            self._refusals.labels(rule)
        self._rejected = self._certificates.labels("unknown", "rejected")

    def count_refusals(self, receipts: Iterable[Receipt]) -> None:
        """Of certificates sent over HTTP. Prometheus has its conflicts from `count_commit`."""
        reasons: collections.Counter[str] = collections.Counter()
        for receipt in receipts:
            if receipt.status == "rejected":
                self._rejected.inc()
            if receipt.is_refusal:
                reasons[reason_for(receipt)] += 1
        for reason, count in reasons.items():
            self.history.count_rejects(reason, count)

    def count_kafka_refusals(self, before: Following, after: Following) -> None:
        self.history.count_rejects(ON_KAFKA, max(after.rejected - before.rejected, 0))

    def count_moves(self, before: Totals, after: Totals) -> None:
        self.history.count("merges", after.merges - before.merges)
        self.history.count("splits", after.splits - before.splits)

    def count_commit(self, seconds: float, workload: Workload) -> None:
        self._commits.observe(seconds)
        self.history.time("commit", seconds)
        self._cached_rows = workload.cached_rows
        for (kind, status), count in workload.certificates.items():
            self._certificates.labels(kind, status).inc(count)
            if status == "accepted":
                self.history.count("certificates", count)
        for rule, count in workload.refusals.items():
            self._refusals.labels(rule).inc(count)
        for candidates, commands in workload.candidates.items():
            for _ in range(commands):
                self._candidates.observe(candidates)

    def time_requests(self) -> Middleware:
        @web.middleware
        async def timed(request: web.Request, handler: Handler) -> web.StreamResponse:
            started = time.perf_counter()
            response = await handler(request)
            seconds = time.perf_counter() - started
            resource = request.match_info.route.resource
            route = f"{request.method} {resource.canonical}" if resource else "unknown"
            self._responses.labels(route, response.status).inc()
            if not response.prepared:  # an event stream lasts as long as its reader likes
                self._requests.labels(route).observe(seconds)
            if response.status == HTTPStatus.OK and route.startswith(_QUERY_ROUTES):
                self.history.time("query", seconds)
            return response

        return timed

    def text(self, state: State) -> bytes:
        cache = GaugeMetricFamily("snaps_cache_rows", "In the resolver's cache", self._cached_rows)
        return generate_latest(self._registry) + generate_latest(_Fixed([cache, *state.metrics()]))


class State(NamedTuple):
    """What is read off at each scrape."""

    folder: Path
    totals: Totals
    is_ready: bool
    backlog: int
    following: Following | None

    def metrics(self) -> Iterator[Metric]:
        count, gauge, totals = CounterMetricFamily, GaugeMetricFamily, self.totals
        yield gauge("snaps_ready", "1 if /readyz answers 200", self.is_ready)
        yield count("snaps_commands", "Commands in the store", totals.commands)
        yield gauge("snaps_checksum", "Of the change feed, up to that command", totals.checksum)
        yield count("snaps_merges", "Merges in the store's history", totals.merges)
        yield count("snaps_splits", "Splits in the store's history", totals.splits)
        yield gauge("snaps_stored_certificates", "Current certificates", totals.certificates)
        yield gauge("snaps_mentions", "Mentions", totals.mentions)
        yield gauge("snaps_people", "People", totals.people)
        yield gauge("snaps_unlinked", "Commands on which the linker failed", totals.unlinked)
        yield gauge("snaps_largest_person", "In mentions", totals.largest_person_mentions)
        yield gauge("snaps_backlog", "Commands sent over HTTP and not yet answered", self.backlog)
        yield gauge("snaps_store_bytes", "Size of the store's files", _size(self.folder))
        disk = shutil.disk_usage(self.folder)
        yield gauge("snaps_disk_bytes", "Size of its volume", disk.total)
        yield gauge("snaps_disk_free_bytes", "On its volume", disk.free)
        backed_up = last_backup_time(self.folder)
        yield gauge("snaps_last_backup_timestamp_seconds", "Of the last good one, or 0", backed_up)
        if following := self.following:
            yield gauge("snaps_journal_lag", "Commands yet to be applied here", following.lag)
            yield gauge("snaps_intake_lag", "Messages on the input topics", following.intake_lag)
            yield gauge("snaps_publisher", "1 on the replica that publishes", following.publishing)
            unpublished = max(totals.commands - following.published, 0)
            yield gauge("snaps_feed_lag", "Changes yet to be published", unpublished)
            yield count("snaps_kafka_rejected", "On the rejected topic", following.rejected)


class _Fixed(Collector):
    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> list[Metric]:
        return self._metrics


def _size(folder: Path) -> int:
    size = 0
    for path in folder.iterdir():
        with suppress(FileNotFoundError):  # a compaction has just replaced it
            size += path.stat().st_size
    return size
