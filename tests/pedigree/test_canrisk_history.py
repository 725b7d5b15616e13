from datetime import date

import pytest

from snaps_rt.pedigree.cases.amending import stranger
from snaps_rt.pedigree.formats.canrisk_history import History
from snaps_rt.pedigree.views import Diagnosis


@pytest.mark.parametrize(
    ("site", "confirmed", "reported", "is_noted"),
    [
        ("breast", [52], [58], True),
        ("breast", [41, 52, 58], [], True),
        ("ovary", [], [52, 58], True),
        ("breast", [52, 58], [], False),
        ("breast", [52], [52, None], False),
    ],
)
def test_an_age_at_diagnosis_that_reaches_no_column_is_noted(site, confirmed, reported, is_noted):
    person = stranger(-1)
    person.diagnoses = [Diagnosis(site, age, "confirmed") for age in confirmed]
    person.diagnoses += [Diagnosis(site, age, "reported") for age in reported]
    remarks = History(person, "F", date(2020, 1, 1)).remarks
    assert any("another age is left out" in remark for remark in remarks) == is_noted
