import json

from deploy.kafka.broker import free_port
from tests.api.running import refusal, snaps_rt
from tests.builders import birth


def test_files_and_standard_input_reach_the_service(service, tmp_path):
    file = tmp_path / "pretty.json"
    file.write_text(json.dumps([birth(f"sent-{n}", "1870", "Ann Ross") for n in (1, 2)], indent=2))
    piped = json.dumps(birth("sent-3", "1870", "Ann Ross"))
    result = snaps_rt("send", file, "-", "--url", service.url, stdin=piped)
    assert (result.returncode, result.stdout) == (0, "")
    assert "3 accepted" in result.stderr
    assert [service.certificate(f"sent-{n}").status for n in (1, 2, 3)] == [200] * 3


def test_refusals_name_file_and_line_and_the_rest_is_stored(service, tmp_path):
    first, other = birth("twice", "1870", "Ann Ross"), birth("twice", "1870", "Una Ross")
    file = tmp_path / "mixed.jsonl"
    file.write_text("\n".join([json.dumps(first), '{"id": "cut', json.dumps(other)]))
    result = snaps_rt("send", file, "--url", service.url)
    assert result.returncode == 1
    assert f"{file}:2: rejected" in result.stderr
    assert f"{file}:3: conflict twice" in result.stderr
    assert service.certificate("twice").json["certificate"] == first


def test_a_batch_too_large_for_one_request_goes_in_several(service):
    bulky = [birth(f"bulky-{n}", "1870", "Ann Ross", notes="x" * 250_000) for n in range(20)]
    result = snaps_rt("send", "-", "--url", service.url, stdin="\n".join(map(json.dumps, bulky)))
    assert "20 accepted" in result.stderr


def test_a_wrong_address_is_named(service, tmp_path):
    file = tmp_path / "one.json"
    file.write_text(json.dumps(birth("lost", "1870", "Ann Ross")))
    nobody = f"http://127.0.0.1:{free_port()}"
    assert f"cannot reach {nobody}" in refusal("send", file, "--url", nobody)
    assert "answered 404" in refusal("send", file, "--url", f"{service.url}/wrong")
    assert "http://" in refusal("send", file, "--url", "localhost:8080")
