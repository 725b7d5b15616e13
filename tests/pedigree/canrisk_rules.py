"""The rules of a CanRisk 4 file, checked with none of the code that writes one."""

import re
from collections import Counter

COLUMNS = (
    "FamID Name Target IndivID FathID MothID Sex MZtwin Dead Age Yob BC1 BC2 OC PRO PAN Ashkn "
    "BRCA1 BRCA2 PALB2 ATM CHEK2 BARD1 RAD51D RAD51C BRIP1 HOXB13 ER:PR:HER2:CK14:CK56"
).split()
CANCERS = COLUMNS[11:16]
GENES = COLUMNS[17:27]


def check_canrisk(text):
    """Asserts every rule, and gives the rows by IndivID, each a dict by column."""
    version, header, *lines = text.removesuffix("\n").split("\n")
    assert version == "##CanRisk 4.0"
    assert header == "##" + "\t".join(COLUMNS)
    listed = [dict(zip(COLUMNS, line.split("\t"), strict=True)) for line in lines]
    rows = {row["IndivID"]: row for row in listed}
    assert len(rows) == len(listed) <= 275
    assert len({row["FamID"] for row in listed}) == 1
    for row in listed:
        _check_person(row)
        _check_cancers(row)
        _check_parents(row, rows)
    broods = Counter((row["FathID"], row["MothID"]) for row in listed if row["FathID"] != "0")
    assert max(broods.values(), default=0) <= 20
    [target] = [row for row in listed if row["Target"] == "1"]
    assert "0" not in (target["Yob"], target["Age"])
    assert _connected(rows, target["IndivID"]) == set(rows)
    return rows


def _check_person(row):
    for column, length in (("FamID", 13), ("Name", 8), ("IndivID", 7)):
        assert re.fullmatch(f"[A-Za-z0-9]{{1,{length}}}", row[column]), row
    assert row["IndivID"] != "0"
    assert row["Sex"] in ("M", "F")
    assert {row["Target"], row["Dead"], row["Ashkn"], row["MZtwin"]} <= {"0", "1"}
    assert 0 <= int(row["Age"]) <= 125
    assert row["Yob"] == "0" or int(row["Yob"]) >= 1850
    assert [row[gene] for gene in GENES] == ["0:0"] * len(GENES)
    assert row[COLUMNS[-1]] == "0:0:0:0:0"


def _check_cancers(row):
    for column in CANCERS:
        assert row[column] == "AU" or 0 <= int(row[column]) <= int(row["Age"]), row
    assert row["BC2"] == "0" or row["BC1"] != "0"
    assert row["OC" if row["Sex"] == "M" else "PRO"] == "0"


def _check_parents(row, rows):
    assert (row["FathID"] == "0") == (row["MothID"] == "0"), row
    if row["FathID"] != "0":
        assert (rows[row["FathID"]]["Sex"], rows[row["MothID"]]["Sex"]) == ("M", "F")


def _connected(rows, start):
    trios = [{one, row["FathID"], row["MothID"]} - {"0"} for one, row in rows.items()]
    found = {start}
    while joined := [trio for trio in trios if trio & found and not trio <= found]:
        found = found.union(*joined)
    return found
