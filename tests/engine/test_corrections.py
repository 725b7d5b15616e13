import pytest

from snaps_rt.engine import searching
from snaps_rt.errors import NotFoundError, WithdrawnError
from snaps_rt.search.query import Query
from tests.builders import birth, corrected, retraction
from tests.engine.family import FAMILY, HUGH, KATE, KATES_DEATH, STRANGER
from tests.engine.office import Office

ANOTHER_HUGH = corrected(
    birth("hugh", "1861-03-14", "Hugh Bain", "Murdo Bain", "Isabella Munro", "1857-07-17")
)


def as_if_only(folder, *certificates):
    with Office(folder / "as-if") as office:
        office.apply(*certificates)
        return office.partition()


def test_a_correction_undoes_links_through_several_merges(office, tmp_path):
    office.apply(*FAMILY)
    assert office.count("hugh.child m.groom g.father") == 1
    office.apply(ANOTHER_HUGH)
    assert office.who("hugh.child") != office.who("m.groom") == office.who("g.father")
    assert office.partition() == as_if_only(tmp_path, ANOTHER_HUGH, *FAMILY[1:])


def test_a_correction_makes_the_links_that_the_wrong_text_missed(office, tmp_path):
    office.apply(ANOTHER_HUGH, *FAMILY[1:], corrected(HUGH, 3))
    assert office.partition() == as_if_only(tmp_path, *FAMILY)


@pytest.mark.parametrize("withdrawn", FAMILY, ids=lambda each: each["id"])
def test_a_retraction_leaves_the_people_as_if_it_had_never_come(office, tmp_path, withdrawn):
    office.apply(*FAMILY, retraction(withdrawn["id"]))
    others = [each for each in FAMILY if each is not withdrawn]
    assert office.partition() == as_if_only(tmp_path, *others)


def test_retracting_the_only_tie_parts_those_who_met_through_it(office):
    elsewhere = birth("g", "1888-02-02", "Angus Mackay", "Hugh Mackay", "Jane Gunn", place="Leith")
    office.apply(HUGH, FAMILY[3], elsewhere)
    assert office.count("hugh.child g.father") == 1
    office.apply(retraction("m"))
    assert office.count("hugh.child g.father") == 2


def test_a_correction_can_add_a_father_and_take_him_away(office):
    office.apply(HUGH, corrected(KATE, 1, father=None))
    assert office.apply(corrected(KATE)).people["father"] == office.who("hugh.father")
    assert "father" not in office.apply(corrected(KATE, 3, father=None)).people
    assert office.count("hugh.mother kate.mother") == 1


def test_a_correction_that_moves_nobody_counts_no_merge_or_split(office):
    office.apply(*FAMILY)
    before = office.partition()
    office.apply(corrected(HUGH, father={"occupation": "Crofter"}))
    change = office.collection.changes.get(office.collection.totals.commands)
    assert (change.moves, change.merges, change.splits) == ([], 0, 0)
    assert office.partition() == before


def test_a_correction_that_parts_a_couple_counts_two_splits(office):
    office.apply(HUGH, KATE)
    assert (office.collection.totals.merges, office.collection.totals.splits) == (2, 0)
    office.apply(ANOTHER_HUGH)
    assert (office.collection.totals.merges, office.collection.totals.splits) == (2, 2)


def test_search_forgets_the_old_text(office):
    def found(name):
        return [hit.person for hit in searching.search(office.collection, Query(*name)).results]

    office.apply(HUGH, ANOTHER_HUGH)
    assert found(("Hugh", "Bain"))[0] == office.who("hugh.child")
    assert found(("Hugh", "Mackay")) == []


def test_an_id_leads_to_its_person_through_a_merge_and_a_split(office):
    people = office.collection.people
    office.apply(KATE)
    issued = office.apply(ANOTHER_HUGH).people["father"]
    office.apply(corrected(HUGH, 3))
    assert people.find(issued).id == office.who("kate.father") != issued
    office.apply(corrected(ANOTHER_HUGH, 4))
    assert people.find(issued).id == issued


def test_an_id_outlives_the_certificate_that_it_came_from(office):
    issued = office.apply(HUGH).people
    office.apply(KATE, KATES_DEATH, retraction("hugh"), retraction("kate"))
    assert office.collection.people.find(issued["father"]).id == office.who("d.father")
    with pytest.raises(WithdrawnError):
        office.collection.people.find(issued["child"])


def test_an_id_is_never_given_to_anyone_else(office):
    issued = office.apply(HUGH).people
    later = office.apply(retraction("hugh"), STRANGER).people
    assert min(later.values()) > max(issued.values())


@pytest.mark.parametrize("never_issued", [-1, 0, 4, 10**6, 2**64])
def test_an_id_that_was_never_issued_is_not_found(office, never_issued):
    office.apply(HUGH)
    with pytest.raises(NotFoundError, match="there is no person"):
        office.collection.people.find(never_issued)


def test_retracting_an_address_that_has_since_been_mended_does_not_break_the_linker(office):
    def lodger(key, address):
        return birth(key, "1850-01-01", "Unknown", address=address)

    office.apply(*(lodger(f"slip{n}", "12 Castel Street") for n in range(3)))
    office.apply(*(lodger(f"b{n}", f"{20 + n} Castle Street") for n in range(60)))
    office.apply(*(retraction(f"slip{n}") for n in range(3)))
    office.apply(*({**each, "address": "12 Castle Street"} for each in (HUGH, KATE)))
    assert office.count("hugh.father kate.father") == 1
