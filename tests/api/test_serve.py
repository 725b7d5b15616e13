import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.running import eventually, population, refusal
from tests.builders import birth


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] in ("", "Z")


def test_what_was_answered_survives_kill_9_and_the_resolver_dies_too(serve):
    service = serve()
    service.submit_lines(population(300))
    stats, [resolver] = service.stats, service.children()
    service.kill()
    eventually(lambda: has_ended(resolver), "the resolver has ended")
    assert stats["certificates"] == 300
    assert serve().stats == stats


def test_a_killed_resolver_is_replaced_while_queries_go_on(serve):
    service = serve()
    service.submit(birth("before", "1870", "Ann Ross"))
    os.kill(service.children()[0], signal.SIGKILL)
    eventually(lambda: service.get("/readyz").status == 503, "the loss is noticed")
    assert service.certificate("before").status == 200
    after = birth("after", "1871", "Hugh Ross")
    while (answer := service.post("/v1/certificates", after)).status != 200:
        assert (answer.status, answer.headers["Retry-After"]) == (503, "1")
        eventually(lambda: service.get("/readyz").status == 200, "there is a new resolver")
    assert service.certificate("after").status == 200


def test_queries_see_whole_commits_and_sigterm_lets_a_write_finish(serve):
    service = serve()
    with ThreadPoolExecutor(1) as client:
        writing = client.submit(service.submit_lines, population(1500))
        while (stats := service.stats)["certificates"] < 1:
            assert stats["mentions"] - stats["merges"] + stats["splits"] == stats["people"]
            service.search("John", "Smith")
        assert service.stop() == 0
        assert len(writing.result().json["results"]) == 1500
    assert service.log == ""


def test_writes_beyond_what_it_can_hold_are_told_to_come_back(serve):
    service = serve()
    [resolver] = service.children()
    body = [b'{"id": "x"}', b" " * (30 << 20)]
    with ThreadPoolExecutor(5) as clients:
        os.kill(resolver, signal.SIGSTOP)
        try:
            writes = [clients.submit(service.submit_lines, body) for _ in range(5)]
            refused = eventually(lambda: [each for each in writes if each.done()], "one is refused")
        finally:
            os.kill(resolver, signal.SIGCONT)
    assert (refused[0].result().status, refused[0].result().headers["Retry-After"]) == (503, "1")
    assert service.submit_lines(body).status == 200


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_a_failed_write_is_not_acknowledged_and_stops_the_service(serve):
    service = serve()
    service.submit(birth("kept", "1870", "Ann Ross"))
    resource.prlimit(service.children()[0], resource.RLIMIT_FSIZE, (100_000, 100_000))
    too_large = birth("lost", "1871", "Una Ross", notes="x" * 200_000)
    assert service.post("/v1/certificates", too_large).status == 503
    assert service.process.wait(60) == 2
    assert service.log.startswith("Error: cannot write to the store")
    assert serve().stats["certificates"] == 1


def test_a_port_in_use_is_named(service, tmp_path):
    port = service.url.rpartition(":")[2]
    assert f"port {port} is already in use" in refusal("serve", "--data", tmp_path, "--port", port)


def test_a_second_service_on_one_store_is_refused(serve, tmp_path):
    serve()
    assert "another process" in refusal("serve", "--data", tmp_path / "store", "--port", 0)
