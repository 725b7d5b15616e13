import gzip

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main

TABLE = """Ref,First name,Surname,Town
a,Zoë,Munro,Tain
b,Hugh,Gunn,Wick
c,Zoe,Monro,Tain
=d,Zoe,Munro,Tain
"""


@pytest.fixture
def match(tmp_path):
    def run(content, *options):
        file = tmp_path / "table"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = ["match", str(file), "--id", "ref", *options]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


def pairs(result):
    return [line.rsplit(",", 1)[0] for line in result.stdout.splitlines()]


def test_each_row_gets_its_earlier_matches_best_first(match):
    result = match(TABLE)
    assert pairs(result) == ["id,match,rank", "c,a,1", "'=d,a,1", "'=d,c,2"]
    assert result.exit_code == 0
    assert pairs(match(TABLE, "--top", "1"))[1:] == ["c,a,1", "'=d,a,1"]
    assert match(TABLE, "--min-score", "1").stdout.splitlines()[1:] == ["'=d,a,1,1.0000"]
    assert "c,a,1,1.0000" in match(TABLE, "--fields", "first_name, town").stdout


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(TABLE.encode()),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        "Our members\n\n" + TABLE.replace("\nc,", "\n\n" + TABLE.splitlines()[0] + "\n c ,"),
        "\n".join(",".join(line.split(",")[::-1]) for line in TABLE.splitlines()),
    ],
    ids=["zipped", "utf-16", "semicolons", "untidy", "reordered"],
)
def test_a_table_as_it_was_saved_gives_the_same(match, saved):
    assert match(saved).stdout == match(TABLE).stdout


def test_a_bad_row_is_named_and_costs_no_others(match):
    result = match(TABLE.replace("b,", "a,") + ",Ann,Ross,Tain\ne,Ann,Ross,Tain,Ross-shire\n")
    assert (result.exit_code, pairs(result)) == (1, pairs(match(TABLE)))
    assert [line[:21] for line in result.stderr.splitlines()] == [
        "line 3: the id 'a' is",
        "line 6: it has no id",
        "line 7: it has 5 cell",
    ]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (TABLE, ["--fields", "city"], "no column 'city'; line 1 has Ref, First name"),
        (TABLE.replace("Ref", "No"), [], "no column 'ref'; line 1 has No,"),
        (TABLE.replace("Town", "surname"), ["--fields", "surname"], "two columns"),
        (TABLE, ["--theta", "2"], "theta must be from 0 to 1"),
        (TABLE, ["-k", "1000", "-l", "1000"], "number of bands"),
        (TABLE.splitlines()[0], [], "no rows"),
        (gzip.compress(TABLE.encode(), mtime=0)[:-9], [], "cut short"),
        ("\n", [], "empty"),
    ],
)
def test_what_cannot_be_matched_is_refused_with_the_cause(match, content, options, cause):
    result = match(content, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
