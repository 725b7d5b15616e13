import tempfile

import pytest
from rocksdict import Options, Rdict

from snaps_rt.engine.collection import Collection
from snaps_rt.engine.resolver import Resolver
from snaps_rt.errors import StoreError
from snaps_rt.store import keys
from snaps_rt.store.database import Database


@pytest.fixture
def database(tmp_path):
    opened = Database(tmp_path / "store", writable=True)
    yield opened
    opened.close()


@pytest.mark.parametrize("opener", [Resolver, Collection])
def test_a_newer_format_is_refused(tmp_path, opener):
    with Resolver(tmp_path) as resolver:
        newer = b"%d" % (keys.FORMAT_VERSION + 1)
        resolver.collection.database.commit([(keys.LOCAL + b"format", newer)])
    for _ in range(2):  # a refusal must not keep the lock
        with pytest.raises(StoreError, match="upgrade snaps-rt"):
            opener(tmp_path)


def test_a_second_writer_is_refused_and_the_first_goes_on(database):
    with pytest.raises(StoreError, match="snaps-rt send"):
        Resolver(database.folder)
    database.commit([(b"key", b"value")])
    assert database.read(b"key") == b"value"


def test_a_folder_of_other_files_is_refused_and_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("Chapter 1")
    with pytest.raises(StoreError, match="holds other files"):
        Resolver(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_new_volume_counts_as_empty(tmp_path):
    (tmp_path / "lost+found").mkdir()
    with Resolver(tmp_path) as resolver:
        assert resolver.collection.database.lineage


def test_another_programs_database_is_refused(tmp_path):
    foreign = Rdict(str(tmp_path), Options(raw_mode=True))
    foreign[b"key"] = b"value"
    foreign.close()
    with pytest.raises(StoreError, match="not a snaps-rt store"):
        Resolver(tmp_path)


def test_a_reader_makes_no_store(tmp_path):
    with pytest.raises(StoreError, match="there is no store"):
        Collection(tmp_path / "nowhere")
    assert not (tmp_path / "nowhere").exists()


def test_a_folder_that_cannot_be_entered_is_not_said_to_hold_no_store(tmp_path):
    loop = tmp_path / "loop"
    loop.symlink_to(loop)  # unlike another user's folder, this stops root too
    with pytest.raises(OSError, match="symbolic links"):
        Collection(loop)


def test_a_reader_has_no_folder_to_leave_behind_if_it_is_killed(database, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Collection(database.folder):
        assert list(tmp_path.iterdir()) == [database.folder]


def test_a_readers_view_moves_only_when_it_catches_up(database):
    database.commit([(b"a", b"1"), (b"b", b"1")])
    reader = Database(database.folder, writable=False)
    database.commit([(b"a", b"2"), (b"b", None)])
    assert (reader.read(b"a"), reader.read(b"b")) == (b"1", b"1")
    reader.catch_up()
    assert (reader.read(b"a"), reader.read(b"b")) == (b"2", None)
    reader.close()


def test_a_scan_keeps_to_its_prefix(database):
    database.commit([(key, b"") for key in (b"a9", b"b2", b"b1", b"b\xff", b"c0")])
    assert [key for key, _ in database.scan(b"b")] == [b"1", b"2", b"\xff"]
    assert [key for key, _ in database.scan(b"b", b"2")] == [b"2", b"\xff"]


def test_the_digest_covers_every_row_but_the_local_ones(database):
    empty = database.digest()
    database.adopt_lineage("another")
    assert database.digest() == empty
    database.commit([(b"ab", b"c")])
    with_row = database.digest()
    database.commit([(b"ab", None), (b"a", b"bc")])
    assert len({empty, with_row, database.digest()}) == 3


def test_the_offset_is_committed_with_its_batch(tmp_path):
    with Resolver(tmp_path) as resolver:
        assert resolver.collection.offset is None
        resolver.apply([], offset=12)
    with Collection(tmp_path) as collection:
        assert collection.offset == 12
