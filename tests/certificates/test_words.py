import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates.words import LONGEST, fold

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("  St.  Andrew's ", "st andrews"),
        ("Muñoz-Peña", "munoz pena"),
        ("Иван", "ivan"),
        ("Ma_kay", "ma?kay"),
        ("Mack*", "mack??"),
        ("[T_][h_]omas", "thomas"),
        ("Huara[n]cca", "huarancca"),
        ("José Manl. [Manuel]", "jose manuel"),
        ("Ross [crossed out]", "ross"),
        ("[torn]nda", "??nda"),
        ("[Ann]", "ann"),
        ("Ros_{0,1}", "ros?"),
        ("Mack[ae]y", "mack?y"),
        ("Ros_{1,2}", "ros??"),
        ("Ross [sic]", "ross"),
        ("Ross (?)", "ross"),
        ("[john]", "john"),
        ("Messing", "messing"),
    ],
)
def test_text_is_folded_to_plain_words(written, folded):
    assert fold(written) == folded


@pytest.mark.parametrize(
    "written",
    [
        "",
        "?",
        "-----",
        "* *",
        "Unknown",
        "N.N.",
        "n/a",
        "Not Given",
        "missing",
        "unknwon",
        "father unknown",
        '"padre no conocido"',
        "Unknown Man",
    ],
)
def test_a_placeholder_folds_to_nothing(written):
    assert fold(written) == ""


@seeded
@given(st.text(max_size=400))
def test_any_text_folds_to_bounded_ascii(text):
    assert re.fullmatch(f"[a-z0-9? ]{{0,{LONGEST}}}", fold(text))


@seeded
@given(st.text(st.characters(min_codepoint=32, max_codepoint=0x4FF), max_size=40))
def test_both_unicode_forms_fold_alike(text):
    assert fold(unicodedata.normalize("NFD", text)) == fold(unicodedata.normalize("NFC", text))
