import gc
import gzip
import os
import subprocess
import sys
from itertools import islice

import pytest
from click.testing import CliRunner

from snaps_rt.certificates.dates import read_date
from snaps_rt.certificates.schema import parse
from snaps_rt.cli.main import main
from snaps_rt.evaluate import read_truth
from snaps_rt.simulate import simulate
from snaps_rt.simulate.population import Identity


@pytest.mark.parametrize("size", [0, 1, 7, 1_001])
def test_it_gives_exactly_as_many_as_asked_each_with_its_own_id(size):
    ids = [record.certificate.id for record in simulate(size, region_size=300)]
    assert len(ids) == len(set(ids)) == size


@pytest.mark.parametrize("noise", [0, 0.1, 1])
def test_every_certificate_is_valid_and_every_mention_has_truth(noise):
    for record in simulate(2_000, noise=noise):
        assert parse(record.json).parties().keys() == record.truth.keys()


def test_a_region_comes_in_date_order():
    days = [read_date(record.certificate.date).first for record in simulate(1_000, noise=0)]
    assert days == sorted(days)


def test_the_seed_decides_the_people():
    assert list(simulate(200, seed=5)) == list(simulate(200, seed=5)) != list(simulate(200, seed=6))


def test_noise_changes_that_share_of_values_and_nothing_else():
    pairs = list(zip(simulate(2_000, noise=0), simulate(2_000, noise=0.2), strict=True))
    assert all(clean.truth == noisy.truth for clean, noisy in pairs)
    assert all(clean.certificate.id == noisy.certificate.id for clean, noisy in pairs)
    spoilt = sum(clean.certificate.place != noisy.certificate.place for clean, noisy in pairs)
    assert spoilt / len(pairs) == pytest.approx(0.2, abs=0.03)


def test_a_larger_country_has_more_surnames_and_places():
    def variety(size):
        certificates = [record.certificate for record in simulate(size, noise=0, region_size=1_000)]
        surnames = {party.surname for each in certificates for party in each.parties().values()}
        return len(surnames), len({each.place for each in certificates})

    small, large = variety(1_000), variety(6_000)
    assert large[0] > 2 * small[0]
    assert large[1] > 2 * small[1]


def test_earlier_regions_are_forgotten():
    records = simulate(10**9, region_size=500)

    def people_held_after(more):
        assert sum(1 for _ in islice(records, more)) == more
        gc.collect()
        return sum(type(each) is Identity for each in gc.get_objects())

    assert people_held_after(1_400) * 2 > people_held_after(6_000)


def test_the_command_writes_certificates_and_matching_truth(tmp_path):
    result = CliRunner().invoke(main, ["simulate", "--out", str(tmp_path / "new"), "-n", "150"])
    assert result.exit_code == 0
    lines = gzip.decompress((tmp_path / "new/certificates.jsonl.gz").read_bytes()).splitlines()
    assert len(lines) == 150
    truth = read_truth(tmp_path / "new/truth.csv.gz")
    assert truth.certificate_ids == sorted(parse(line).id for line in lines)


def test_the_files_are_the_same_in_every_process(tmp_path):
    for hash_seed in "12":
        subprocess.run(
            [
                sys.executable,
                "-m",
                "snaps_rt",
                "simulate",
                "-n",
                "300",
                "--out",
                tmp_path / hash_seed,
            ],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            check=True,
        )
    for name in ("certificates.jsonl.gz", "truth.csv.gz"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_existing_files_are_replaced_only_when_forced(tmp_path):
    precious = tmp_path / "certificates.jsonl.gz"
    precious.write_text("real work")
    arguments = ["simulate", "--out", str(tmp_path), "-n", "5"]
    refused = CliRunner().invoke(main, arguments)
    assert (refused.exit_code, precious.read_text()) == (2, "real work")
    assert "--force" in refused.stderr
    assert CliRunner().invoke(main, [*arguments, "--force"]).exit_code == 0
