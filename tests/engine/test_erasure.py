import json
from random import Random

import msgspec
import pytest

from snaps_rt.commands import DeleteCase, Relink, SaveCase, Settings, Unjudge
from snaps_rt.engine import searching
from snaps_rt.engine.relink import WORKSHOP
from snaps_rt.engine.resolver import Resolver
from snaps_rt.engine.rulings import rulings
from snaps_rt.engine.verify import verify
from snaps_rt.search.query import Query
from snaps_rt.store.database import Database
from tests.builders import birth, corrected, judge, retraction, submit
from tests.engine.history import digest, history
from tests.engine.mirror import stored_links

# Four bytes in common would let compression hide a marker from a search of the files.
MARKERS = ("Zqvarx", "Wyjkol", "Xuphid", "Qoxbem", "Jyvzat", "Kwubiq", "Vexqus", "Hzogwy")
FORENAME, MIDDLE_NAME, SURNAME, PLACE, STREET, TRADE, NOTE, OLD_NAME = MARKERS


def secret(key, year=1870):
    father = {"forename": "Hugh", "surname": SURNAME, "occupation": TRADE}
    child = f"{FORENAME} {MIDDLE_NAME} {SURNAME}"
    particulars = {"place": PLACE, "address": f"3 {STREET} Lane", "notes": NOTE}
    return birth(key, f"{year}-05-02", child, father, "Ann Ross", **particulars)


def markers_in_rows(collection):
    rows = b" ".join(key + row for key, row in collection.database.scan(b"")).lower()
    return {marker for marker in MARKERS if marker.lower().encode() in rows}


def markers_in_files(folder):
    files = b" ".join(path.read_bytes() for path in folder.iterdir()).lower()
    return {marker for marker in MARKERS if marker.lower().encode() in files}


def test_erased_text_leaves_every_row_and_every_file(office):
    first = corrected(secret("s0"), 1, child={"forename": OLD_NAME})
    office.apply(birth("other", "1869", "John Ross"), first, corrected(secret("s0")))
    office.apply(*(secret(f"s{n}", 1870 + 2 * n) for n in range(1, 6)))
    office.restart()  # so that some of it is in a table file, and some in the log
    office.apply(*(retraction(f"s{n}", 3) for n in range(3)))
    assert markers_in_rows(office.collection) == markers_in_files(office.folder) == set(MARKERS)
    office.apply(*(retraction(f"s{n}", 4, erase=True) for n in range(6)))
    assert markers_in_rows(office.collection) == markers_in_files(office.folder) == set()
    assert searching.search(office.collection, Query("John", "Ross")).results


@pytest.mark.parametrize("at_once", [False, True])
def test_an_erasure_blanks_the_reasons_of_the_judgements_on_it(office, at_once):
    commands = [
        secret("s"),
        *(birth(key, "1872", "Una Gunn") for key in "ab"),
        judge("undone", "s.child", "different", "a.child", f"not {FORENAME}"),
        Unjudge("undone"),
        judge("on it", "b.child", "different", "s.child", f"no {SURNAME}"),
        judge("other", "a.child", "different", "b.child", "two fathers"),
        retraction("s", erase=True),
    ]
    for batch in [commands] if at_once else [[each] for each in commands]:
        office.apply(*batch)
    assert markers_in_files(office.folder) == set()
    standings = rulings(office.collection).judgements
    assert [each.judgement.reason for each in standings] == ["", "two fathers"]
    assert office.apply(Relink(Settings())).status == "accepted"
    assert rulings(office.collection).judgements == standings


def test_deleting_cases_reaches_each_revision_and_leaves_other_files_alone(office):
    office.apply(SaveCase("old", FORENAME.encode()), SaveCase("new", SURNAME.encode()))
    office.restart()
    office.apply(SaveCase("old", PLACE.encode()))
    office.restart()
    database = office.collection.database
    before = set(office.folder.glob("*.sst"))
    database.commit_sorted([(b"zz", b"beyond the commands")], office.folder / "staging")
    [elsewhere] = set(office.folder.glob("*.sst")) - before
    office.apply(DeleteCase("old"), DeleteCase("new"))
    assert markers_in_files(office.folder) == set()
    assert elsewhere.exists()


def test_an_erasure_removes_what_a_killed_relink_left(office):
    office.apply(secret("s"))
    (office.folder / WORKSHOP).mkdir()
    (office.folder / WORKSHOP / "copy").write_text(json.dumps(secret("s")))
    office.apply(retraction("s", 2, erase=True))
    assert not (office.folder / WORKSHOP).exists()


def test_a_spelling_stays_while_another_certificate_uses_it(office):
    office.apply(secret("s"), birth("kept", "1880", f"Una {MIDDLE_NAME} Gunn"))
    office.apply(retraction("s", erase=True))
    assert markers_in_rows(office.collection) == {MIDDLE_NAME}


def test_the_sorted_blocks_keep_no_name_of_an_erased_couple(office):
    """So many share a wedding day that their block is sorted, in several pages."""
    random = Random(1)
    names = ["".join(random.choices("bcdfghklmnpqrstvwz", k=9)) for _ in range(150)]
    births = [
        birth(str(n), "1870", "Ann", f"{name} Ross", "Una Gunn", wed="1860-01-05")
        for n, name in enumerate(names)
    ]
    office.apply(*births)
    office.apply(*(retraction(str(n)) for n in range(0, 150, 2)), retraction("1", erase=True))
    rows = [key + row for key, row in office.collection.database.scan(b"") if key[:1] != b"c"]
    assert [name for name in names[::2] if any(name.encode() in row for row in rows)] == []


def test_an_erasure_may_repeat_the_certificate_and_be_sent_twice(office):
    erasure = secret("s") | retraction("s", erase=True)
    assert [office.apply(each).status for each in (erasure, erasure, secret("s"))] == [
        "accepted",
        "unchanged",
        "stale",
    ]
    assert markers_in_files(office.folder) == set()


def test_erase_needs_a_retraction(office):
    assert "belongs on a retraction" in office.apply(secret("s") | {"erase": True}).errors[0]


def test_a_relink_keeps_later_ids_and_survives_a_judgement_on_erased_text(office):
    twice = [birth(key, "1870-05-02", name) for key, name in (("a", "Ann Ross"), ("b", "Anne Ros"))]
    office.apply(secret("s"), *twice, judge("j", "a.child", "same", "b.child"))
    office.apply(retraction("a", erase=True), retraction("s", erase=True))
    before = stored_links(office.collection)
    assert office.apply(Relink(Settings())).status == "accepted"
    assert stored_links(office.collection) == before == {("b", "child"): 5}


def test_a_scrub_that_was_cut_off_is_done_at_the_next_write(office, monkeypatch):
    office.apply(secret("s"))
    with monkeypatch.context() as patch:
        patch.setattr(Database, "scrub", lambda database, first: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            office.apply(retraction("s", erase=True))
    office.restart()
    assert markers_in_files(office.folder)
    office.apply(SaveCase("c", b"{}"), DeleteCase("c"))  # which alone would scrub less
    assert markers_in_files(office.folder) == set()


def test_erasures_among_other_commands_do_not_depend_on_the_batches(tmp_path):
    commands, random = history(150), Random(1)
    for position in range(170, 20, -30):
        sent = [each for each in commands[:position] if hasattr(each, "text")]
        key = json.loads(random.choice(sent).text)["id"]
        commands.insert(position, submit(retraction(key, 10**6, erase=True)))
    assert digest(tmp_path / "whole", commands) == digest(tmp_path / "small", commands, 7)
    with Resolver(tmp_path / "whole") as resolver:
        totals = msgspec.to_builtins(resolver.collection.totals)
        assert (verify(resolver.collection), totals["unlinked"]) == ([], 0)
        assert totals["erased"] >= 5
