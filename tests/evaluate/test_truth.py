import gzip

import pytest

from snaps_rt.errors import InvalidInputError
from snaps_rt.evaluate import read_truth
from snaps_rt.linking.mention import ROLE_NAMES

HEADER = b"certificate_id,role,person\n"
PLAIN = HEADER + b"B1,child,ann\nB1,father,john\nD1,deceased,ann\n"


def people(tmp_path, content, name="truth.csv"):
    (tmp_path / name).write_bytes(content)
    truth = read_truth(tmp_path / name)
    found = {}
    for certificate, role, person in zip(truth.certificate, truth.role, truth.person, strict=True):
        found.setdefault(person, []).append((truth.certificate_ids[certificate], ROLE_NAMES[role]))
    return list(found.values())


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n"),
        PLAIN.replace(b",", b";"),
        PLAIN.replace(b",", b"\t"),
        PLAIN.replace(b",", b" , "),
        PLAIN + b"\n,,\n",
        PLAIN + b"B1,child,ann\n",
        PLAIN + b"B1,mother,\n",
        b"Person,Note,Certificate ID,Role\n1,,D1,Deceased\n2,,B1,Father\n1,sure,B1,Child\n",
    ],
)
def test_truth_is_the_same_however_it_was_saved(tmp_path, content):
    assert people(tmp_path, content) == [[("B1", "child"), ("D1", "deceased")], [("B1", "father")]]


def test_gzipped_truth_is_read_as_it_is(tmp_path):
    assert people(tmp_path, gzip.compress(PLAIN), "truth.csv.gz") == people(tmp_path, PLAIN)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "line 1 must name"),
        (b"id,role,person\nB1,child,1\n", "line 1 must name .* certificate_id"),
        (HEADER, "no row names a person"),
        (PLAIN + b"B2,child\n", "line 5 has 2 columns"),
        (PLAIN + b"B2,child,Ross, Ann\n", "line 5 has 4 columns"),
        (PLAIN + b"B2,baby,7\n", "line 5: 'baby' is not a role"),
        (PLAIN + b"B1,child,jane\n", "child of 'B1' is given as two different people"),
        (PLAIN.decode().encode("utf-16"), "not UTF-8"),
    ],
)
def test_bad_truth_is_refused_with_its_file_and_cause(tmp_path, content, complaint):
    with pytest.raises(InvalidInputError, match=rf"truth\.csv: .*{complaint}"):
        people(tmp_path, content)


@pytest.mark.parametrize("content", [PLAIN, gzip.compress(PLAIN, mtime=0)[:-12]])
def test_a_broken_gzip_file_is_refused(tmp_path, content):
    with pytest.raises(InvalidInputError, match=r"truth\.csv\.gz: "):
        people(tmp_path, content, "truth.csv.gz")
