import gzip

import msgspec
import pytest
from click.testing import CliRunner

from snaps_rt.cli.main import main
from snaps_rt.commands import Relink, Settings
from snaps_rt.engine import locating
from snaps_rt.errors import InvalidInputError
from tests.builders import birth, submit
from tests.engine.office import Office
from tests.search.test_search import certificates, load, search

CSV = b"""name,lat,long
Dornoch,57.88,-4.03
Dornoch,57.87,-4.04
Golspie,57.97,-3.98
Tain,57.81,-4.06
Portree,57.41,-6.19
Kilmuir,57.72,-4.08
Kilmuir,57.65,-6.40
Dover,51.13,1.31
Truro,50.26,-5.05
Leeds,53.80,-1.55
Derby,52.92,-1.48
Ayr,55.46,-4.63
"""


def gazetteer(csv=CSV, stored=()):
    return locating.replacing(dict(stored), locating.read_places(csv))


@pytest.fixture
def anns(resolver):
    places = "Dover", "Kilmuir", "Nowhere", "Golspie", "Dornoch", "Kilmuir, Portree"
    load(resolver, *(birth(place, "1870", "Ann Ross", place=place) for place in places))
    resolver.apply(gazetteer())
    return resolver


def test_a_nearby_place_scores_higher_but_an_ambiguous_one_does_not(anns):
    hits = search(anns, "Ann", "Ross", place="Dornoch")
    assert certificates(hits[:2]) == ["Dornoch", "Golspie"]
    assert [hit.matches["place"] for hit in hits] == ["exact", "near", *["different"] * 4]


def test_a_radius_keeps_only_those_who_may_be_within_it(anns):
    def within(radius, place):
        return set(certificates(search(anns, "Ann", "Ross", place=place, radius=radius)))

    assert within(5, "Dornoch") == {"Dornoch"}
    assert within(25, "Dornoch") == {"Dornoch", "Golspie", "Kilmuir"}
    assert within(5, "Kilmuir, Portree") == {"Kilmuir", "Kilmuir, Portree"}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"place": "Kilmuir"}, "has 2 of that name"),
        ({"place": "Nowhere"}, "that is in the gazetteer"),
        ({"place": "Tain, Australia"}, "that is in the gazetteer"),
        ({}, "needs a `place`"),
        ({"place": "Tain", "radius": float("nan")}, "must be over 0"),
    ],
)
def test_a_radius_needs_one_known_centre(anns, fields, complaint):
    with pytest.raises(InvalidInputError, match=complaint):
        search(anns, "Ann", "Ross", **{"radius": 10, **fields})


def test_loading_replaces_the_gazetteer_and_loading_again_changes_nothing(anns):
    assert gazetteer(stored=anns.collection.gazetteer_entries()) == []
    moved = b"Place;Longitude;Latitude\nDornoch;-4,03;57,88\nDover;-4,05;57,9\n"
    anns.apply(gazetteer(moved, anns.collection.gazetteer_entries()))
    hits = search(anns, "Ann", "Ross", place="Dornoch", radius=30)
    assert certificates(hits) == ["Dornoch", "Dover"]


@pytest.mark.parametrize(
    ("csv", "complaint"),
    [
        (b"name,lat\nTain,57\n", "`longitude` column"),
        (b"name,lat,long\nTain,57,-4\nWick,158,-3\n", "line 3: the latitude"),
        (b"name,lat,long\nTain,57,nan\n", "line 2: the longitude"),
        (b"name,lat,long\nTain,,\n", "no place with coordinates"),
    ],
)
def test_a_faulty_gazetteer_is_refused_whole(csv, complaint):
    with pytest.raises(InvalidInputError, match=complaint):
        locating.read_places(csv)


def test_a_large_gazetteer_goes_in_commands_that_fit_the_journal():
    places = {f"{number:080}": [(-89_999_999, -179_999_999)] for number in range(12_000)}
    commands = locating.replacing({}, places)
    assert max(len(msgspec.json.encode(command)) for command in commands) < 900_000
    assert {name: at for command in commands for name, at in command.places.items()} == places


def flitting(second_home):
    """A thinly named couple have a child in Dornoch, and perhaps another somewhere else."""
    strangers = [
        birth(f"{place} {surname}", "1860", f"Una {surname}", place=place)
        for surname in ("Bain", "Leith")
        for place in ("Dover", "Truro", "Leeds", "Derby", "Ayr", "Portree")
    ]
    parents = "John Mackay", {"forename": "Ann"}
    first = birth("first", "1870", "Hugh Mackay", *parents)
    return [*strangers, first, birth("second", "1888", "Jane Mackay", *parents, place=second_home)]


@pytest.mark.parametrize(
    ("home", "fathers"), [("Golspie", 1), ("Dover", 2), ("Kilmuir", 2), ("Nowhere", 2)]
)
def test_a_short_move_makes_a_link_that_a_long_or_doubtful_one_does_not(tmp_path, home, fathers):
    with Office(tmp_path) as office:
        office.apply(*gazetteer(), *flitting(home))
        assert office.count("first.father second.father") == fathers


def test_a_relink_uses_the_gazetteer_for_certificates_that_came_before_it(tmp_path):
    with Office(tmp_path) as office:
        office.apply(*flitting("Golspie"), *gazetteer())
        assert office.count("first.father second.father") == 2
        office.apply(Relink(Settings()))
        assert office.count("first.father second.father") == 1
        office.apply(*locating.replacing(locating.read_places(CSV), {}), Relink(Settings()))
        assert office.count("first.father second.father") == 2


def test_batches_and_caches_make_no_difference_with_a_gazetteer(tmp_path):
    *early, last = map(submit, flitting("Golspie"))
    commands = [
        *early[:5],
        *gazetteer(CSV.replace(b"57.97", b"50.97")),
        *early[5:],
        *gazetteer(),
        last,
    ]
    with Office(tmp_path / "whole") as whole, Office(tmp_path / "bits", cache_scale=0) as bits:
        whole.apply(*commands)
        for command in commands:
            bits.apply(command)
        assert whole.digest() == bits.digest()


def test_the_command_line_loads_checks_and_removes_a_gazetteer(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, [*arguments, "--data", str(tmp_path / "store")])

    with Office(tmp_path / "store") as office:
        office.apply(*(birth(at, "1870", "Ann Ross", place=at) for at in ("Tain", "Kilmuir", "Oz")))
    (tmp_path / "places.csv.gz").write_bytes(gzip.compress(CSV))
    search_near = "search", "--forename=Ann", "--surname=Ross", "--place=Golspie", "--radius=19"
    assert "10 names" in run("gazetteer", "load", str(tmp_path / "places.csv.gz")).stderr
    assert run("gazetteer", "check").stdout == "ambiguous\tKilmuir\nunlisted\tOz\n"
    assert run(*search_near).stdout.count("Ann Ross") == 1
    run("gazetteer", "remove")
    assert "needs a gazetteer" in run(*search_near).stderr
