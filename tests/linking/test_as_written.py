"""Names as transcribers write them, and the faults of registers that say little."""

import pytest

from snaps_rt.commands import Settings
from snaps_rt.engine import queries, searching
from snaps_rt.search.query import Query
from tests.builders import birth, person
from tests.engine.office import Office

FIRST = birth("b1", "1861-03-14", "John Mackay", "Donald Mackay", "Christina Sutherland")


@pytest.mark.parametrize(
    ("forename", "surname"),
    [
        ("Christina", "Mackay M.S. Sutherland"),
        ("Mrs Christina", "Mackay (née Sutherland)"),
        ("Christina (sic)", "Mackay formerly Sutherland"),
        ("Chr*a", "Mackay MS Sutherland"),
        ("Christina", "Mackay MS S_therl*"),
        ("[C_]hr[iy]stina", "Mackay nee Suth. [Sutherland]"),
    ],
)
def test_a_mother_is_known_however_her_name_is_written(office, forename, surname):
    mother = {"forename": forename, "surname": surname, "maiden_surname": None}
    office.apply(FIRST, birth("b2", "1863-06-01", "Kate Mackay", "Donald Mackay", mother))
    assert office.count("b1.mother b2.mother") == 1
    assert queries.person(office.collection, office.who("b2.mother")).married_surnames == ["Mackay"]


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("C__S_", "Cross"),
        ("Su*d", "Sutherland"),
        ("Sutherland", "Suth*"),
        ("Sutherland", "*land"),
        ("de la Roca", "Roca"),
        ("Roca", "de la Roca"),
    ],
)
def test_a_name_is_found_by_what_could_be_read_of_it(office, stored, asked):
    office.apply(
        birth("b", "1861", {"forename": "Ann", "surname": stored}), birth("c", "1861", "Ann Gunn")
    )
    found = searching.search(office.collection, Query("Ann", asked)).results
    assert [hit.person for hit in found] == [office.who("b.child")]


def test_a_remark_in_both_name_fields_makes_nobody(office):
    nobody = {"forename": "ojciec nieznany", "surname": "ojciec nieznany"}
    office.apply(*(birth(f"b{n}", f"186{2 * n}", "Ann", nobody, "Una Gunn") for n in range(2)))
    assert not searching.search(office.collection, Query("ojciec", "ojciec nieznany")).results


@pytest.mark.parametrize(("ref", "men"), [(True, 2), (False, 1)])
def test_a_man_is_parted_from_his_namesake_once_their_families_alternate(tmp_path, ref, men):
    names = iter(["Ann", "John", "Hugh", "Kate", "Flora", "Una"])

    def child(year, mother):
        father = person("Torquil Vass", occupation="Watchmaker")
        name, home = f"{next(names)} Vass", "1 Castle Street"
        return birth(str(year), f"{year}-03-01", name, father, mother, address=home)

    with Office(tmp_path, settings=Settings(ref=ref)) as office:
        office.apply(child(1851, "Mary Gunn"))
        office.apply(*(child(year, "Kate Bain") for year in (1853, 1856, 1859)))
        assert office.count("1851.father 1853.father") == 1
        office.apply(child(1855, "Mary Gunn"), child(1858, "Mary Gunn"))
        assert office.count("1851.father 1858.father") == 1
        assert office.count("1851.father 1853.father") == men
