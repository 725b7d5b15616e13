import pytest

from snaps_rt.pedigree.cancers import cancers_in
from snaps_rt.pedigree.conditions import Condition
from snaps_rt.pedigree.views import AffectedCount, Diagnosis, Event
from tests.pedigree.graphs import Tree


@pytest.mark.parametrize(
    ("cause", "sites"),
    [
        ("Carcinoma of mamma", "breast"),
        ("Scirrhus of the left breast, 2 years", "breast"),
        ("Schirrus mammæ", "breast"),
        ("Ca. breast", "breast"),
        ("Cancerous tumour of breast", "breast"),
        ("Metastatic breast cancer", "breast"),
        ("C50.9; J18", "breast"),
        ("c509", "breast"),
        ("Malignant disease of ovary", "ovary"),
        ("Malignant ovarian tumour", "ovary"),
        ("Breast and ovarian cancer", "breast ovary"),
        ("Carcinoma of breast and ovary two years", "breast ovary"),
        ("Carcinoma of ovary and breast with secondaries", "ovary breast"),
        ("Cancer in her breast", "breast"),
        ("Carcinomatosis, primary breast", "breast"),
        ("Cancer - prostate", "prostate"),
        ("Adenocarcinoma of head of pancreas", "pancreas"),
        ("Cancer, stomach and liver", "stomach liver"),
        ("Cancer of the neck of the womb", "cervix"),
        ("Carcinoma of gall bladder", "gallbladder"),
        ("Leucocythæmia", "leukaemia"),
        ("Scirrhus", "unspecified"),
        ("C80", "unspecified"),
    ],
)
def test_a_cancer_is_known_by_period_wording_or_by_code(cause, sites):
    assert cancers_in(cause) == tuple(sites.split())


@pytest.mark.parametrize(
    ("cause", "sites"),
    [
        ("Cancer of stomach, abscess of breast", "stomach"),
        ("Abscess of breast and ovarian cancer", "ovary"),
        ("Carcinoma of breast, pulmonary embolism", "breast"),
        ("Carcinoma of breast; secondary carcinoma of liver", "breast"),
        ("Cancer\nLung abscess", "unspecified"),
        ("Carcinoma of cervical glands", "unspecified"),
        ("Ovarian tumour", ""),
        ("Uterine tumour (non-cancerous)", ""),
        ("Tumour of breast, not malignant", ""),
        ("Disease of glands (not leukaemia or Hodgkin's)", ""),
        ("Malignant scarlet fever", ""),
        ("Malignant heart disease", ""),
        ("Cancrum oris", ""),
        ("Cirrhosis of liver, ca. 2 years", ""),
        ("D24; I50.0", ""),
    ],
)
def test_an_organ_or_a_word_that_is_only_nearby_makes_no_cancer(cause, sites):
    assert cancers_in(cause) == tuple(sites.split())


def died_of(cause):
    return {
        "death": Event("death", None, None, None, None, None, cause, "d"),
        "diagnoses": [Diagnosis(site, None, "death-certificate") for site in cancers_in(cause)],
    }


@pytest.mark.parametrize(
    ("condition", "cause", "affected"),
    [
        ("breast", "Carcinoma of mamma", True),
        ("Ovarian cancer", "C56", True),
        ("breast, ovary", "Cancer of ovary", True),
        ("cancer", "Leukaemia", True),
        ("cancer", "Tumour (non-cancerous)", False),
        ("breast", "Abscess of breast", False),
        ('"breast"', "Abscess of breast", True),
        ("phthis", "Acute PHTHISIS", True),
        ("gout", "Ragout poisoning", False),
        ("I21", "I21.9", True),
        ("C50.1", "Scirrhus of breast", True),
        ("C80", "C79", False),
    ],
)
def test_a_condition_is_a_site_or_any_cancer_or_words(condition, cause, affected):
    tree = Tree()
    person = tree.particulars(tree.add("F", **died_of(cause)))
    assert Condition(condition).affects(person) == affected


def test_the_affected_are_counted_by_degree_and_side_among_blood_relatives():
    tree, ill = Tree(), died_of("Cancer of breast")
    grandparents = tree.add("M", **died_of("Dropsy")), tree.add("F", **ill)
    me = tree.add("F", 0, tree.add("F", *grandparents), **ill)
    tree.add("F", *grandparents, diagnoses=[Diagnosis("breast", 41, "reported")])
    tree.marry(me, tree.add("M", **ill))
    assert tree.pedigree(me, condition="breast").affected == [
        AffectedCount(1, "maternal", affected=0, relatives=1, unknown=1),
        AffectedCount(2, "maternal", affected=2, relatives=3, unknown=0),
    ]
