import signal
import subprocess
import sys
from itertools import islice

import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main
from snaps_rt.cli.relink import SWITCHES
from snaps_rt.commands import Relink, Settings, Unjudge
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.feed import changes
from snaps_rt.engine.relink import WORKSHOP
from snaps_rt.engine.resolver import Resolver
from snaps_rt.engine.verify import verify
from snaps_rt.linking.evidence import SIMILARITY
from snaps_rt.store import keys
from snaps_rt.store.table import pack
from tests.builders import birth
from tests.engine.history import digest, history
from tests.engine.office import Office

COMMANDS = history(120)
PAPER = Settings(scorer="paper", rel=False)
AS_PAPER = ("--scorer", "paper", "--no-rel")


def relink(folder, *options):
    arguments = ["relink", "--data", str(folder), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def derived_digest(collection):
    """Of all but the history: the commands, their change records and the totals."""
    history = (keys.LOCAL, keys.COMMANDS, keys.CHANGES, keys.TOTALS)
    return hash(
        tuple(row for row in collection.database.scan(b"") if not row[0].startswith(history))
    )


def stored_digest(folder):
    with Collection(folder) as collection:
        return derived_digest(collection)


@pytest.fixture
def store(tmp_path):
    with Resolver(tmp_path / "store") as resolver:
        resolver.apply(COMMANDS)
    return tmp_path / "store"


@pytest.fixture(scope="module")
def relinked_digest(tmp_path_factory):
    with Resolver(tmp_path_factory.mktemp("paper"), settings=PAPER) as resolver:
        resolver.apply(COMMANDS)
        return derived_digest(resolver.collection)


def test_a_relinked_store_equals_one_that_always_had_those_settings(store, relinked_digest):
    assert stored_digest(store) != relinked_digest
    assert relink(store, *AS_PAPER).exit_code == 0
    assert stored_digest(store) == relinked_digest
    assert not (store / WORKSHOP).exists()


def test_a_store_that_follows_a_journal_is_relinked_only_through_it(store):
    with Resolver(store) as resolver:
        resolver.apply([], offset=777)
    assert "--url" in relink(store).stderr
    with Resolver(store) as resolver:
        assert resolver.apply([Relink(PAPER)], offset=778)[0].status == "accepted"
        assert (resolver.collection.offset, resolver.collection.settings) == (778, PAPER)


def test_commands_after_a_relink_are_linked_by_its_settings(tmp_path):
    commands = [*COMMANDS[:60], Relink(PAPER), *COMMANDS[60:]]
    assert digest(tmp_path / "whole", commands) == digest(tmp_path / "singly", commands, 7)
    with Collection(tmp_path / "whole") as collection:
        assert verify(collection) == []
        newest = max(
            collection.persons(), key=lambda person: person.mentions[-1].number * bool(person.links)
        )
        assert newest.links[-1].weights[SIMILARITY]


def test_lineage_numbers_feed_and_judgements_are_kept(store):
    def identity(collection):
        commands = list(islice(collection.commands(), 100))
        feed = changes(collection.database, 0, 100)
        return collection.database.lineage, commands, feed, list(collection.entries())

    with Collection(store) as collection:
        before = identity(collection)
    relink(store, *AS_PAPER)
    with Collection(store) as collection:
        assert identity(collection) == before
        assert collection.totals.judgements > 0
        assert verify(collection) == []


def test_a_setting_that_is_not_given_stays(store):
    relink(store, *AS_PAPER)
    relink(store, "--rel", "--no-amb")
    with Collection(store) as collection:
        assert collection.settings == Settings(scorer="paper", amb=False)


def test_every_setting_has_an_option():
    options = {"scorer", *(name.replace("-", "_") for name in SWITCHES)}
    assert options == set(Settings.__struct_fields__)


def test_relinking_again_changes_nothing(store):
    relink(store)
    before = stored_digest(store)
    assert relink(store).stdout.splitlines()[1:] == ["0 merges", "0 splits"]
    assert stored_digest(store) == before


def test_a_dry_run_changes_nothing_and_foretells_the_real_one(store):
    before = stored_digest(store)
    foretold = relink(store, "--dry-run", *AS_PAPER).stdout
    assert stored_digest(store) == before
    assert "splits, such as" in foretold
    assert relink(store, *AS_PAPER).stdout == foretold


def test_the_report_names_who_is_split_or_merged_and_old_ids_follow(tmp_path):
    with Office(tmp_path) as office:
        office.apply(
            birth("b1", "1861-03-14", "John Mackay", "Donald Mackay", "Ann Ross"),
            birth("b2", "1861-07-20", "Kate Mackay", "Donald Mackay", "Ann Ross"),
        )
        issued = office.who("b2.mother")
    assert relink(tmp_path, "--no-prop-c").stdout.splitlines() == [
        "People: 6 before, 4 after",
        "2 merges, such as",
        "  Donald Mackay (father on b1) with Donald Mackay (father on b2)",
        "  Ann Ross (mother on b1) with Ann Ross (mother on b2)",
        "0 splits",
    ]
    with Office(tmp_path) as office:
        assert office.collection.people.find(issued).id == office.who("b1.mother")
    assert "0 merges\n2 splits, such as" in relink(tmp_path, "--prop-c").stdout


def test_a_store_that_is_being_written_is_refused_but_allows_a_dry_run(store):
    with Resolver(store):
        refused = relink(store)
        assert refused.exit_code == 2
        assert "another process is writing" in refused.stderr
        assert relink(store, "--dry-run").exit_code == 0


def test_a_missing_store_is_not_created(tmp_path):
    result = relink(tmp_path / "nowhere")
    assert result.exit_code == 2
    assert "there is no store" in result.stderr
    assert not (tmp_path / "nowhere").exists()


def test_a_command_that_is_no_longer_accepted_stops_the_relink(store):
    with Collection(store, writable=True) as collection:
        collection.database.commit([(keys.COMMANDS + (3).to_bytes(8), pack(Unjudge("gone")))])
    before = stored_digest(store)
    result = relink(store, *AS_PAPER)
    assert result.exit_code == 2
    assert "command 3 ('gone') would now be rejected" in result.stderr
    assert stored_digest(store) == before


def test_an_open_reader_sees_the_new_links_at_its_next_refresh(store, relinked_digest):
    with Collection(store) as reader:
        before = derived_digest(reader)
        relink(store, *AS_PAPER)
        assert derived_digest(reader) == before
        reader.refresh()
        assert derived_digest(reader) == relinked_digest


KILLED_RELINK = """
import os, signal, sys
from snaps_rt.cli.main import main
from snaps_rt.store.database import Database

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

def midway(database, changes, staging, commit=Database.commit_sorted):
    commit(database, (die() if n == 200 else each for n, each in enumerate(changes)), staging)

def just_after(database, changes, staging, commit=Database.commit_sorted):
    die(commit(database, changes, staging))

Database.commit_sorted = globals()[sys.argv[1]]
main(sys.argv[2:])
"""


@pytest.mark.parametrize("moment", ["midway", "just_after"])
def test_a_kill_during_the_swap_leaves_a_whole_store(store, relinked_digest, moment):
    expected = stored_digest(store) if moment == "midway" else relinked_digest
    arguments = [moment, "relink", "--data", store, *AS_PAPER]
    killed = subprocess.run([sys.executable, "-c", KILLED_RELINK, *arguments], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert stored_digest(store) == expected
    assert relink(store, *AS_PAPER).exit_code == 0
    assert stored_digest(store) == relinked_digest
    assert not (store / WORKSHOP).exists()
