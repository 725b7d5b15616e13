import json

import pytest

from snaps_rt.commands import Submit
from snaps_rt.engine.resolver import Resolver
from snaps_rt.engine.verify import verify
from snaps_rt.errors import StoreError
from snaps_rt.linking.linker import Linker
from tests.builders import birth, corrected, death, retraction, submit
from tests.engine.history import digest

PARENTS = ("Donald Mackay", "Ann Ross")
JOHN = birth("john", "1861-03-14", "John Mackay", *PARENTS)
KATE = birth("kate", "1863-05-01", "Kate Mackay", *PARENTS)
HUGH = birth("hugh", "1865-08-21", "Hugh Mackay", *PARENTS)


def test_a_receipt_says_who_each_role_is(office):
    assert office.apply(JOHN).people == {"child": 1, "father": 2, "mother": 3}
    receipt = office.apply(KATE)
    assert (receipt.id, receipt.status) == ("kate", "accepted")
    assert receipt.people == {"child": 4, "father": 2, "mother": 3}


def test_an_unreadable_value_is_accepted_with_a_warning(office):
    receipt = office.apply({**JOHN, "date": "sometime"})
    assert receipt.status == "accepted"
    assert "`date`" in receipt.warnings[0]


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (corrected(JOHN), "unchanged"),
        (
            Submit(json.dumps({**corrected(JOHN), "notes": ""}, sort_keys=True).encode()),
            "unchanged",
        ),
        (JOHN, "stale"),
        (retraction("john", 1), "stale"),
        (corrected(JOHN, child={"forename": "Iain"}), "conflict"),
        (retraction("john", 2), "conflict"),
        ({**corrected(JOHN, 3), "kind": "census"}, "rejected"),
        (Submit(b"{"), "rejected"),
    ],
)
def test_what_is_not_accepted_leaves_no_trace(office, sent, status):
    office.apply(corrected(JOHN))
    before = office.digest()
    receipt = office.apply(sent)
    assert receipt.status == status
    assert bool(receipt.errors) == (status in ("conflict", "rejected"))
    assert office.digest() == before


def test_a_rejection_names_the_certificate_and_spares_its_batch(office):
    receipts = office.resolver.apply(list(map(submit, [JOHN, {**KATE, "colour": "red"}, HUGH])))
    assert [each.status for each in receipts] == ["accepted", "rejected", "accepted"]
    assert receipts[1].id == "kate"
    assert "colour" in receipts[1].errors[0]


def test_a_retraction_holds_though_it_arrives_first(office):
    assert office.apply(retraction("john")).status == "accepted"
    assert office.apply(JOHN).status == "stale"
    assert office.collection.totals.people == 0


def test_only_a_higher_revision_revives_a_retracted_certificate(office):
    issued = office.apply(JOHN).people
    office.apply(retraction("john"))
    office.restart()
    assert office.apply(JOHN).status == "stale"
    assert office.apply(corrected(JOHN)).status == "conflict"
    assert office.apply(retraction("john")).status == "unchanged"
    assert office.collection.totals.certificates == 0
    assert office.apply(corrected(JOHN, 3)).people == issued


@pytest.mark.parametrize(
    ("revised", "warning"),
    [
        (death("john", "1861-03-14", "John Mackay", *PARENTS), "turns a birth into a death"),
        (birth("john", "1861-03-14", "Jane Bain", "Hugh Bain"), "changes every name"),
    ],
)
def test_a_revision_that_looks_like_a_reused_id_is_warned_of(office, revised, warning):
    assert office.apply(JOHN, corrected(revised)).warnings == [f"this revision {warning}"]


def fail_on_command(monkeypatch, number, error):
    def resolve(linker, command, resolve=Linker.resolve):
        candidates = resolve(linker, command)
        if command == number:
            raise error
        return candidates

    monkeypatch.setattr(Linker, "resolve", resolve)


def test_a_command_that_makes_the_linker_fail_is_stored_unlinked(tmp_path, monkeypatch, caplog):
    fail_on_command(monkeypatch, 2, ZeroDivisionError())
    commands = list(map(submit, [JOHN, KATE, HUGH]))
    with Resolver(tmp_path / "together") as resolver:
        john, kate, hugh = resolver.apply(commands)
        assert kate.status == "accepted"
        assert "not linked" in kate.warnings[0]
        assert kate.people["father"] != john.people["father"] == hugh.people["father"]
        assert resolver.collection.totals.unlinked == 1
        assert verify(resolver.collection) == []
        assert resolver.collection.database.digest() == digest(tmp_path / "singly", commands, 1)
    assert "ZeroDivisionError" in caplog.text


def test_a_failure_of_the_disk_stores_nothing_and_the_batch_can_be_sent_again(
    office, tmp_path, monkeypatch
):
    office.apply(JOHN)
    before = office.digest()
    fail_on_command(monkeypatch, 3, StoreError("no space"))
    with pytest.raises(StoreError):
        office.apply(KATE, HUGH)
    assert office.digest() == before
    monkeypatch.undo()
    office.apply(KATE, HUGH)
    assert office.digest() == digest(tmp_path / "other", list(map(submit, [JOHN, KATE, HUGH])))
