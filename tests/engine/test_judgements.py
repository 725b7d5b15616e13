import pytest

from snaps_rt.commands import Settings, Unjudge
from tests.builders import birth, corrected, death, judge, person, retraction
from tests.engine.family import FAMILY, HUGH, KATE, KATES_DEATH, PARENTS, STRANGER

APART = judge("apart", "kate.child", "different", "d.deceased")
TOGETHER = judge("together", "hugh.father", "same", "x.father")


def test_the_linkers_own_link_yields_to_a_judgement(office):
    receipt = office.apply(*FAMILY, APART)
    assert receipt.status == "accepted"
    assert receipt.people == {"left": office.who("kate.child"), "right": office.who("d.deceased")}
    assert office.count("kate.child d.deceased") == 2
    assert office.count("kate.mother d.mother") == 1


def test_judging_two_children_the_same_joins_their_parents(office):
    office.apply(KATES_DEATH, STRANGER, judge("j", "d.deceased", "same", "x.child"))
    assert office.count("d.deceased x.child") == 1
    assert office.count("d.father x.father") == office.count("d.mother x.mother") == 1


def test_links_that_stand_in_a_judgements_way_are_cut(office):
    office.apply(*FAMILY, judge("j", "d.deceased", "same", "hugh.child"))
    assert office.who("d.deceased") == office.who("hugh.child") != office.who("kate.child")


@pytest.mark.parametrize(
    "afterwards",
    [
        [death("again", "1868-06-01", person("Kate Mackay", age=5), *PARENTS)],
        [birth("john", "1865-08-21", "John Mackay", *PARENTS, "1859-12-30")],
        [corrected(KATE), corrected(HUGH, father={"forename": "Daniel"})],
        [corrected(KATES_DEATH), corrected(STRANGER), retraction("m")],
    ],
    ids=["a bridge", "a sibling", "one side corrected", "the other side corrected"],
)
def test_judgements_bind_through_later_commands(office, afterwards):
    office.apply(*FAMILY, STRANGER, APART, TOGETHER)
    office.restart()
    office.apply(*afterwards)
    assert office.count("kate.child d.deceased") == 2
    assert office.count("hugh.father x.father") == 1
    assert office.suspended() == {}


def test_judgements_bind_through_a_relink(office):
    office.apply(*FAMILY, STRANGER, APART, TOGETHER)
    office.resolver.relink(Settings(scorer="paper"))
    assert office.count("kate.child d.deceased") == 2
    assert office.count("hugh.father x.father") == 1


def test_a_link_that_a_judgement_confirms_outlives_its_evidence(office):
    office.apply(*FAMILY, judge("j", "kate.child", "same", "d.deceased"))
    office.apply(corrected(KATES_DEATH, deceased={"forename": "Flora", "age": 40}))
    assert office.count("kate.child d.deceased") == 1


@pytest.mark.parametrize(
    ("left", "right", "reason"),
    [
        ("hugh.child", "hugh.father", "one certificate names them both"),
        ("hugh.child", "kate.child", "each has a birth of their own"),
        ("hugh.father", "kate.mother", "one is a father and the other a mother"),
        ("hugh.child", "hugh.child", "the same mention"),
        ("hugh.child", "nowhere.child", "there is no certificate 'nowhere'"),
        ("hugh.child", "m.bride_father", "has no 'bride_father'"),
    ],
)
def test_a_judgement_against_the_certificates_is_refused(office, left, right, reason):
    office.apply(*FAMILY)
    before = office.digest()
    receipt = office.apply(judge("j", left, "same", right))
    assert receipt.status == "rejected"
    assert reason in receipt.errors[0]
    assert office.digest() == before


@pytest.mark.parametrize(
    ("earlier", "last", "reason"),
    [
        (
            ["hugh.father same x.father", "x.father same g.father"],
            "hugh.father different g.father",
            "other judgements make them one person",
        ),
        (
            ["hugh.father different g.father", "x.father same g.father"],
            "hugh.father same x.father",
            "a judgement says that they are different",
        ),
        (
            ["kate.mother different d.mother"],
            "kate.child same d.deceased",
            "their ancestors would be merged, but a judgement",
        ),
        (
            ["hugh.child same x.father", "x.child same g.father"],
            "g.child same hugh.father",
            "ancestor",
        ),
    ],
)
def test_a_judgement_against_other_judgements_is_refused(office, earlier, last, reason):
    office.apply(*FAMILY, STRANGER)
    for text in earlier:
        assert office.apply(judge(text, *text.split())).status == "accepted"
    receipt = office.apply(judge("last", *last.split()))
    assert receipt.status == "rejected"
    assert reason in receipt.errors[0]


def test_repeating_a_judgement_is_harmless_but_its_id_is_taken(office):
    office.apply(*FAMILY, APART)
    before = office.digest()
    assert office.apply(APART).status == "unchanged"
    assert office.apply(judge("apart", "hugh.child", "different", "m.groom")).status == "conflict"
    assert office.digest() == before


def test_a_judgement_is_suspended_by_a_retraction_and_revived_with_its_certificate(office):
    receipt = office.apply(HUGH, STRANGER, TOGETHER, retraction("x"))
    assert "'together' is suspended" in receipt.warnings[0]
    assert "withdrawn" in office.suspended()["together"]
    office.apply(corrected(STRANGER, 3))
    assert office.suspended() == {}
    assert office.count("hugh.father x.father") == 1


def test_a_judgement_is_suspended_while_a_correction_makes_it_impossible(office):
    twice = birth("twice", "1861-03-14", "Ewan Mackay", *PARENTS)
    office.apply(HUGH, twice, judge("j", "hugh.child", "same", "twice.child"))
    assert office.count("hugh.child twice.child") == 1
    office.apply({**corrected(twice), "date": "1866-10-02"})
    assert "a birth of their own" in office.suspended()["j"]
    assert office.count("hugh.child twice.child") == 2
    office.apply(corrected(twice, 3))
    assert office.count("hugh.child twice.child") == 1


def test_a_suspended_judgement_does_not_overturn_one_made_meanwhile(office):
    office.apply(HUGH, KATE, STRANGER, TOGETHER, judge("too", "kate.father", "same", "x.father"))
    office.apply(retraction("x"), judge("meanwhile", "hugh.father", "different", "kate.father"))
    office.apply(corrected(STRANGER, 3))
    assert list(office.suspended()) == ["too"]
    office.apply(Unjudge("meanwhile"))
    assert office.count("hugh.father kate.father x.father") == 1


@pytest.mark.parametrize(
    "judgement",
    [
        APART,
        TOGETHER,
        judge("j", "hugh.mother", "different", "kate.mother"),
        judge("j", "d.deceased", "same", "x.child"),
        judge("j", "d.deceased", "same", "hugh.child"),
        judge("j", "m.groom", "different", "g.father"),
    ],
)
def test_undoing_a_judgement_gives_back_the_linkers_own_view(office, judgement):
    office.apply(*FAMILY, STRANGER)
    before = office.partition()
    office.apply(judgement)
    assert office.partition() != before
    assert office.apply(Unjudge(judgement.judgement.id)).status == "accepted"
    assert office.partition() == before
    assert office.apply(Unjudge(judgement.judgement.id)).status == "rejected"


@pytest.mark.timeout(20)
def test_a_judgement_is_suspended_when_a_name_read_again_makes_it_impossible(office):
    entries = [
        birth(key, "1863-05-01", f"{name} Mackay", *PARENTS)
        for key, name in (("a", "Kate"), ("b", "Flora"), ("c", "Kate"))
    ]
    office.apply(*entries, KATES_DEATH)
    office.apply(
        judge("ab", "a.child", "same", "b.child"), judge("bc", "b.child", "same", "c.child")
    )
    assert office.count("a.child b.child c.child d.deceased") == 1
    # As when, with more counts, the linker takes a forename and surname to have been swapped.
    reread = office.collection.people.mention(1)
    reread.spelt_forename = reread.spelt_surname
    office.apply(retraction("d"))
    assert list(office.suspended()) == ["bc"]
    assert office.who("a.child") == office.who("b.child") != office.who("c.child")
