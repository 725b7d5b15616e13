"""The simulated people obey the facts of life, and their registers hold the hard cases."""

from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from snaps_rt.certificates.ages import read_age
from snaps_rt.certificates.dates import read_date
from snaps_rt.simulate import simulate

YEAR = 365.25
REGION = 7_000


@pytest.fixture(scope="module")
def records():
    return list(simulate(2 * REGION, seed=3, noise=0, region_size=REGION))


def day(record):
    return read_date(record.certificate.date).first


def by_person(records, role, kind=None):
    found = defaultdict(list)
    for record in records:
        if role in record.truth and kind in (None, record.certificate.kind):
            found[record.truth[role]].append(record)
    return found


def only(records, role):
    """Each person's one certificate in this role."""
    return {person: record for person, (record,) in by_person(records, role).items()}


def forename(birth):
    return birth.certificate.people.child.forename.split()[0]


def test_nobody_is_born_or_dies_twice_or_dies_unborn(records):
    births, deaths = only(records, "child"), only(records, "deceased")
    lives = births.keys() & deaths.keys()
    assert lives
    assert all(day(births[person]) <= day(deaths[person]) for person in lives)


def test_nobody_is_twice_on_one_certificate(records):
    assert all(len(set(record.truth.values())) == len(record.truth) for record in records)


def test_everyone_keeps_the_same_parents(records):
    parents = defaultdict(set)
    for _, truth in records:
        for role in truth.keys() & {"child", "deceased", "groom", "bride"}:
            prefix = f"{role}_" if role in ("groom", "bride") else ""
            for parent in ("father", "mother"):
                if prefix + parent in truth:
                    parents[truth[role], parent].add(truth[prefix + parent])
    assert {len(named) for named in parents.values()} == {1}


def test_the_dead_neither_marry_nor_conceive(records):
    deaths = only(records, "deceased")
    roles = (
        ("groom", None, 0),
        ("bride", None, 0),
        ("mother", "birth", 0),
        ("father", "birth", 280),
    )
    for role, kind, grace in roles:
        for person, events in by_person(records, role, kind).items():
            assert person not in deaths or day(events[-1]) <= day(deaths[person]) + grace


def test_mothers_are_of_childbearing_age(records):
    births = only(records, "child")
    for mother, children in by_person(records, "mother", "birth").items():
        if mother in births:
            assert all(15 < (day(child) - day(births[mother])) / YEAR < 50 for child in children)


def test_births_are_nine_months_apart_except_for_twins(records):
    families = by_person(records, "mother", "birth").values()
    gaps = [day(later) - day(earlier) for family in families for earlier, later in pairwise(family)]
    assert 0.005 < gaps.count(0) / len(gaps) < 0.03
    assert min(filter(None, gaps)) > 270


def test_a_dead_childs_name_is_given_again(records):
    deaths = only(records, "deceased")
    reused = [
        earlier.truth["child"] in deaths and day(deaths[earlier.truth["child"]]) < day(later)
        for family in by_person(records, "mother", "birth").values()
        for index, later in enumerate(family)
        for earlier in family[:index]
        if forename(earlier) == forename(later)
    ]
    # The others share only a pet name, or died abroad.
    assert sum(reused) > max(100, 0.9 * len(reused))


def test_forenames_are_few_and_inherited(records):
    births = only(records, "child")
    boys = [birth for birth in births.values() if birth.certificate.people.child.sex == "M"]
    commonest = Counter(map(forename, boys)).most_common(5)
    assert sum(count for _, count in commonest) > len(boys) / 2
    inherited = [
        forename(boy) == father.certificate.people.father.forename.split()[0]
        for boy in boys
        if (father := births.get(boy.truth.get("father"))) and "father" in father.truth
    ]
    assert sum(inherited) > len(inherited) / 4


def test_about_one_baby_in_eight_dies_within_a_year(records):
    ages = [death.certificate.people.deceased.age for death in only(records, "deceased").values()]
    infants = sum(read_age(age).least < 365 for age in ages)
    assert 0.1 < infants / len(only(records, "child")) < 0.15


def test_only_the_widowed_marry_again(records):
    deaths = only(records, "deceased")
    second = [
        pair for weddings in by_person(records, "groom").values() for pair in pairwise(weddings)
    ]
    assert len(second) > 20
    for earlier, later in second:
        assert day(deaths[earlier.truth["bride"]]) < day(later)
        assert later.certificate.people.groom.marital_status == "Widower"


def test_some_fathers_go_unnamed(records):
    births = only(records, "child").values()
    assert 0.02 < sum("father" not in birth.truth for birth in births) / len(births) < 0.1


def test_a_married_woman_dies_under_her_husbands_name(records):
    dead = [death.certificate.people for death in only(records, "deceased").values()]
    wives = [people for people in dead if people.deceased.sex == "F" and people.spouse]
    assert wives
    assert all(people.deceased.surname == people.spouse.surname for people in wives)


def test_families_move_between_parishes_and_regions(records):
    families = by_person(records, "mother", "birth").values()
    assert any(len({birth.certificate.place for birth in family}) > 1 for family in families)
    born_in_first = by_person(records[:REGION], "child")
    assert len(born_in_first.keys() & by_person(records[REGION:], "deceased").keys()) > 10


def test_cancer_runs_in_families():
    deaths = only(simulate(40_000, seed=3, noise=0), "deceased")
    adults = {
        person: death
        for person, death in deaths.items()
        if 28 * YEAR < read_age(death.certificate.people.deceased.age).least < 65 * YEAR
    }
    sites = ("breast", "mamma", "ovar", "bowel", "colon", "rectum", "womb", "uterus")
    cases = {
        person
        for person, death in adults.items()
        if any(site in death.certificate.cause_of_death.lower() for site in sites)
    }
    kin = [
        person in cases
        for person, death in adults.items()
        if cases & {death.truth.get("father"), death.truth.get("mother")}
    ]
    assert sum(kin) / len(kin) > 2 * len(cases) / len(adults)
