"""Each alert is shown figures that must fire it, and figures just short of that."""

import yaml

from tests.deploy.files import DEPLOY, ROOT, alerts, run

JOB, REPLICA = {"job": "snaps-rt"}, {"job": "snaps-rt", "instance": "a"}


def series(name, start, step=0, instance="a", **labels):
    """It grows by `step` each minute, for an hour."""
    pairs = ",".join(f'{k}="{v}"' for k, v in (JOB | {"instance": instance} | labels).items())
    return [{"series": f"{name}{{{pairs}}}", "values": f"{start}{step:+}x60"}]


def pair(name, one, other):
    return series(name, one) + series(name, other, instance="b")


def state(commands, checksums):
    return pair("snaps_commands_total", *commands) + pair("snaps_checksum", *checksums)


def linking(name, step, commands=100):
    """After a history of two for each command."""
    return series(name, 2_000_000, step) + series("snaps_commands_total", 1_000_000, commands)


def certificates(accepted, rejected):
    name = "snaps_certificates_total"
    return series(name, 0, accepted, status="accepted") + series(
        name, 0, rejected, status="rejected"
    )


def timings(name, limit, percent_within, **labels):
    steps = {limit: percent_within, 60: 100, "+Inf": 100}
    return [series(f"{name}_bucket", 0, step, le=le, **labels)[0] for le, step in steps.items()]


def disk(free, store):
    sizes = {"disk_free": free, "store": store, "disk": 1000}
    return [series(f"snaps_{name}_bytes", size)[0] for name, size in sizes.items()]


def backups(*hours_ago):
    """The rules are evaluated one hour after time began."""
    return pair("snaps_last_backup_timestamp_seconds", *[3600 * (1 - each) for each in hours_ago])


FAILURES = series("snaps_responses_total", 0, 1, status=500)

# The alert, its labels, the figures that fire it, and those that do not.
CASES = [
    ("ReplicaDown", REPLICA, [pair("up", 0, 1)], [pair("up", 1, 1)]),
    ("ReplicaDown", JOB, [[]], []),
    ("ReplicaNotReady", REPLICA, [pair("snaps_ready", 0, 1)], [pair("snaps_ready", 1, 1)]),
    (
        "ReplicasDisagree",
        JOB,
        [state((7, 7), (1, 2)), state((10**9, 10**9), (2**32 - 1, 2**32 - 2))],
        [state((7, 7), (1, 1)), state((7, 8), (1, 2))],
    ),
    ("JournalLag", REPLICA, [series("snaps_journal_lag", 5001)], [series("snaps_journal_lag", 50)]),
    (
        "IntakeLag",
        JOB,
        [series("snaps_intake_lag", 500), series("snaps_intake_lag", 0, 50)],
        [series("snaps_intake_lag", 0), series("snaps_intake_lag", 10**6, -1000)],
    ),
    (
        "FeedLag",
        JOB,
        [pair("snaps_feed_lag", 1001, 0) + pair("snaps_publisher", 1, 0)],
        [pair("snaps_feed_lag", 1001, 0) + pair("snaps_publisher", 0, 1)],
    ),
    ("NoPublisher", JOB, [pair("snaps_publisher", 0, 0)], [pair("snaps_publisher", 0, 1), []]),
    (
        "KafkaRejects",
        JOB,
        [series("snaps_kafka_rejected_total", 9, 1)],
        [series("snaps_kafka_rejected_total", 9)],
    ),
    ("UnlinkedCommands", JOB, [series("snaps_unlinked", 1)], [series("snaps_unlinked", 0)]),
    ("ManyRejects", REPLICA, [certificates(90, 10)], [certificates(97, 3), certificates(0, 0)]),
    (
        "MergeRateUnusual",
        JOB,
        [linking("snaps_merges_total", step) for step in (0, 90, 450)],
        [linking("snaps_merges_total", 250), linking("snaps_merges_total", 0, commands=1)],
    ),
    (
        "SplitRateHigh",
        JOB,
        [linking("snaps_splits_total", 11)],
        [linking("snaps_splits_total", 9), linking("snaps_splits_total", 1, commands=1)],
    ),
    (
        "RunawayPerson",
        JOB,
        [series("snaps_largest_person", 201)],
        [series("snaps_largest_person", 200)],
    ),
    (
        "SlowQueries",
        REPLICA,
        [timings("snaps_request_seconds", 0.5, 90, route="GET /v1/search")],
        [
            timings("snaps_request_seconds", 0.5, 99, route="GET /v1/search"),
            timings("snaps_request_seconds", 0.5, 0, route="POST /v1/relink"),
        ],
    ),
    (
        "SlowCommits",
        REPLICA,
        [timings("snaps_commit_seconds", 2.5, 90)],
        [timings("snaps_commit_seconds", 2.5, 99)],
    ),
    (
        "ServerErrors",
        REPLICA,
        [FAILURES, [FAILURES[0] | {"values": "_x55 1x5"}]],
        [series("snaps_responses_total", 0, 1, status=503), [FAILURES[0] | {"values": "1x60"}]],
    ),
    ("DiskLow", REPLICA, [disk(99, 1), disk(500, 300)], [disk(500, 200)]),
    (
        "DiskFilling",
        REPLICA,
        [series("snaps_disk_free_bytes", 200, -1)],
        [series("snaps_disk_free_bytes", 2000, -1)],
    ),
    ("BackupOverdue", JOB, [backups(27, 500_000)], [backups(25, 500_000)]),
]


def rule_test(name, figures, labels=None):
    rule, expected = alerts()[name], []
    if labels:
        expected = [{"exp_labels": labels | rule["labels"], "exp_annotations": rule["annotations"]}]
    check = {"eval_time": "1h", "alertname": name, "exp_alerts": expected}
    return {"interval": "1m", "input_series": figures, "alert_rule_test": [check]}


def test_each_alert_fires_when_it_should_and_only_then(tmp_path):
    assert {f"Snaps{name}" for name, *_ in CASES} == set(alerts())
    tests = []
    for name, labels, firing, quiet in CASES:
        tests += [rule_test(f"Snaps{name}", figures, labels) for figures in firing]
        tests += [rule_test(f"Snaps{name}", figures) for figures in quiet]
    suite = {"rule_files": [str(DEPLOY / "prometheus/alerts.yml")], "tests": tests}
    suite["evaluation_interval"] = "5m"  # for speed; every `for` is met within the hour
    (tmp_path / "suite.yml").write_text(yaml.safe_dump(suite))
    run("promtool", "test", "rules", tmp_path / "suite.yml")


def test_the_manual_says_what_to_do_about_each_alert():
    manual = (ROOT / "docs/deploy.md").read_text()
    assert [name for name in alerts() if f"`{name}`" not in manual] == []
