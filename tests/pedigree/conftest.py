"""Three generations of Gunns, with a second marriage."""

import pytest

from snaps_rt.engine.resolver import Resolver
from tests.builders import birth, death, marriage, person, submit

HECTOR = ("Hector Gunn", "Isabella Sinclair")
ANGUS = ("Angus Gunn", "Euphemia Munro")
FAMILY = [
    birth("angus", "2 May 1835", person("Angus Gunn", sex="M"), *HECTOR, wed="1 June 1830"),
    marriage(
        "first",
        "30 December 1859",
        person("Angus Gunn", age="24"),
        "Euphemia Munro",
        his=HECTOR,
        hers=("Roderick Munro", "Christina Polson"),
    ),
    birth("jessie", "14 March 1864", person("Jessie Gunn", sex="F"), *ANGUS, wed="30 Dec 1859"),
    birth("hugh", "9 July 1861", person("Hugh Gunn", sex="M"), *ANGUS, wed="30 Dec 1859"),
    marriage(
        "second",
        "4 April 1870",
        person("Angus Gunn", age="34", marital_status="widower"),
        "Barbara Leith",
        his=HECTOR,
    ),
    birth(
        "flora",
        "1 August 1872",
        person("Flora Gunn", sex="F"),
        "Angus Gunn",
        "Barbara Leith",
        wed="4 April 1870",
    ),
    marriage("wed", "6 June 1888", "Ewan M'Leod", person("Jessie Gunn", age="24"), hers=ANGUS),
    birth(
        "neil",
        "3 March 1890",
        person("Neil M'Leod", sex="M"),
        "Ewan M'Leod",
        "Jessie Gunn",
        wed="6 June 1888",
    ),
    death(
        "died",
        "5 May 1930",
        person("Jessie M'Leod", maiden_surname="Gunn", sex="F", age="66"),
        *ANGUS,
        spouse="Ewan M'Leod",
        cause_of_death="Carcinoma\nof mamma",
    ),
]


@pytest.fixture
def resolver(tmp_path):
    with Resolver(tmp_path) as opened:
        opened.apply([submit(certificate) for certificate in FAMILY])
        yield opened


@pytest.fixture
def collection(resolver):
    return resolver.collection
