import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.names import (
    are_variants,
    family_name,
    read_forenames,
    read_surnames,
    sound_alike,
)

seeded = settings(derandomize=True, database=None, deadline=None)
NAMES = st.sampled_from(["janet", "jessie", "john", "theo", "theodore", "marci", "marcus", "ann"])
PIECES = ["Mc", "M'", " ", " or ", "/", "Wm", "Kay", "_", "[ab]", "7", "Mrs", "é", "?", "unknown"]
ANY_NAME = st.text(max_size=200) | st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Wm.", ("william",)),
        ("Jas Alexr", ("james", "alexander")),
        ("Jacobi", ("james",)),
        ("Rev. John junr", ("john",)),
        ("John or Ian", ("john",)),
        ("Doña Juana", ("juana",)),
        ("J. W.", ("j", "w")),
        ("Jospha (sic) Ann", ("jospha", "ann")),
        ("J0hn", ("j?hn",)),
        ("Antonio", ("antonio",)),
        ("Infant son", ()),
        ("N.N.", ()),
    ],
)
def test_forenames_are_written_out(written, read):
    assert read_forenames(written) == read


@pytest.mark.parametrize("written", ["MacKay", "McKay", "M'Kay", "M\u2019Kay", "Mc Kay", "MC. KAY"])
def test_every_mac_is_one_surname(written):
    assert read_surnames(written) == ("mackay",)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Ross or Mackay", ("ross", "mackay")),
        ("Ross/unknown", ("ross",)),
        ("de la Cruz", ("delacruz", "cruz")),
        ("Mackay M.S. Ross", ("mackay", "ross")),
        ("Mackay (née Ross)", ("mackay", "ross")),
        ("Ross (sic)", ("ross",)),
        ("Ross junr", ("ross",)),
        ("Ross (dec)", ("ross",)),
        ("Ross (deceased)", ("ross",)),
        ("Ross (junior)", ("ross",)),
        ("Ross (Senr.)", ("ross",)),
        ("Ross the younger", ("ross",)),
        ("Ross III", ("ross",)),
        ("Ross or Senior", ("ross", "senior")),
        ("Mackay m/s Ross", ("mackay", "ross")),
        ("Nee", ("nee",)),
        ("O'Brien", ("obrien",)),
        ("n/a", ()),
    ],
)
def test_a_surname_is_one_word_with_any_alternatives(written, read):
    assert read_surnames(written) == read


@pytest.mark.parametrize("pair", ["jessie janet", "theo theodore", "kenh kenneth", "marci marcus"])
def test_pet_short_and_declined_forms_are_variants(pair):
    assert are_variants(*pair.split())


@pytest.mark.parametrize("pair", ["hilaria ylaria", "huamani guamani", "cevidola zebidola"])
def test_letters_that_clerks_used_for_one_another_sound_alike(pair):
    assert sound_alike(*pair.split())


@pytest.mark.parametrize("pair", ["john joan", "john james", "ann angus", "mary margaret"])
def test_names_that_siblings_bear_are_not_variants(pair):
    assert not are_variants(*pair.split())
    assert not sound_alike(*pair.split())


def test_a_pet_form_stands_for_its_full_name():
    assert (family_name("jessie"), family_name("zebedee")) == ("janet", "zebedee")


@seeded
@given(NAMES, NAMES)
def test_being_variants_is_mutual(one, other):
    assert are_variants(one, other) == are_variants(other, one)


@seeded
@given(ANY_NAME)
def test_any_text_reads_as_words_that_each_hold_a_letter(text):
    for name in (*read_forenames(text), *read_surnames(text)):
        assert re.fullmatch(r"[a-z?]*[a-z][a-z?]*", name)
