import gzip
import json
import subprocess
import sys
from pathlib import Path

from tests.api.running import eventually
from tests.builders import birth

ANN, HUGH = birth("ann", "1868", "Ann Ross"), birth("hugh", "1870", "Hugh Gunn")


def stored(run):
    return [json.loads(line)["id"] for line in run("export", "certificates").stdout.splitlines()]


def test_files_go_in_the_order_given_and_loading_again_changes_nothing(run, write):
    files = write("z.jsonl", HUGH), write("a.json", json.dumps([ANN], indent=2))
    first, again = run("ingest", *files), run("ingest", *files)
    assert (first.exit_code, first.stdout, again.exit_code) == (0, "", 0)
    assert "2 accepted" in first.stderr
    assert "2 unchanged" in again.stderr
    assert stored(run) == ["hugh", "ann"]


def test_each_bad_line_is_named_and_the_rest_is_stored(run, write):
    lines = ANN, '{"id": "cut", "ki', "total: 3", {**HUGH, "kind": "divorce"}, HUGH
    result = run("ingest", write("in.jsonl", *lines))
    complaints = result.stderr.splitlines()[:3]
    assert result.exit_code == 1
    assert [line.split()[0] for line in complaints] == ["in.jsonl:2:", "in.jsonl:3:", "in.jsonl:4:"]
    assert "kind" in complaints[2]
    assert "2 accepted, 3 rejected" in result.stderr
    assert stored(run) == ["ann", "hugh"]


def test_a_conflict_fails_the_load_but_a_stale_revision_does_not(run, write):
    run("ingest", write("first.jsonl", {**ANN, "revision": 2}))
    assert run("ingest", write("stale.jsonl", ANN)).exit_code == 0
    result = run("ingest", write("other.jsonl", {**ANN, "revision": 2, "date": "1869"}))
    assert result.exit_code == 1
    assert "other.jsonl:1: conflict ann" in result.stderr


def test_a_file_that_cannot_be_reached_is_not_called_missing(run):
    Path("loop.jsonl").symlink_to("loop.jsonl")  # unlike another user's folder, this stops root too
    result = run("ingest", "loop.jsonl")
    assert result.exit_code == 2
    assert "symbolic links" in result.stderr


def test_a_missing_file_stops_the_load_before_it_starts(run, write):
    result = run("ingest", write("here.jsonl", ANN), "gone.jsonl")
    assert (result.exit_code, result.stderr) == (2, "Error: gone.jsonl: no such file\n")
    assert not Path("store").exists()


def test_an_empty_file_is_named_and_costs_no_other(run, write):
    alone = run("ingest", write("empty.jsonl"))
    assert (alone.exit_code, len(alone.stderr.splitlines())) == (2, 1)
    assert alone.stderr.startswith("empty.jsonl: it is empty")
    assert run("ingest", "empty.jsonl", write("full.jsonl", ANN)).exit_code == 1
    assert stored(run) == ["ann"]


def test_what_comes_before_the_break_in_a_gzip_file_is_stored(run):
    Path("cut.gz").write_bytes(gzip.compress(f"{json.dumps(ANN)}\n".encode())[:-4])
    result = run("ingest", "cut.gz")
    assert result.exit_code == 1
    assert "cut.gz:2: the gzip file is cut short" in result.stderr
    assert stored(run) == ["ann"]


def test_many_warnings_and_refusals_are_summed_up_unless_all_are_asked_for(run, write):
    unclear = [birth(f"b{number}", "186w", "Unknown Unknown") for number in range(100)]
    name = write("in.jsonl", *unclear, *["junk"] * 100)
    brief = run("ingest", name).stderr
    assert len(brief.splitlines()) < 30
    assert "100 like in.jsonl:1: `date`" in brief
    assert len(run("ingest", name, "--verbose", store="other").stderr.splitlines()) > 200


def test_an_id_cannot_send_escape_sequences_to_the_terminal(run, write):
    assert "\x1b" not in run("ingest", write("in.jsonl", {"id": "\x1b[2J"})).stderr


def test_standard_input_is_stored_as_it_comes(run):
    command = [sys.executable, "-m", "snaps_rt", "ingest", "-", "--data", "store"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as process:
        print(json.dumps(ANN), file=process.stdin, flush=True)
        eventually(lambda: stored(run) == ["ann"], "it is stored, with the pipe still open")
        assert "send" in run("ingest", __file__).stderr
    assert process.returncode == 0
