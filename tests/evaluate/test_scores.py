from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.evaluate import Score, Truth, evaluate
from snaps_rt.simulate import simulate

# Ann (1) is born to 2 and 3, marries 4, and has a son (5) who dies. Her brother (6) has a girl (8).
FAMILY = {
    "B1": {"child": 1, "father": 2, "mother": 3},
    "B2": {"child": 6, "father": 2, "mother": 3},
    "M1": {"groom": 4, "bride": 1, "bride_father": 2},
    "B3": {"child": 5, "father": 4, "mother": 1},
    "D1": {"deceased": 5, "father": 4, "mother": 1},
    "B4": {"child": 8, "father": 6, "mother": 7},
}


def scored(truth, links):
    rows = [(key, *mention) for key, roles in truth.items() for mention in roles.items()]
    return evaluate(Truth.of(rows), lambda key: links.get(key, {}))


def test_each_pair_of_mentions_counts_under_its_roles():
    scores = scored(FAMILY, FAMILY).scores
    assert {name: score.true for name, score in scores.items() if name != "relatives"} == {
        "all": 15,
        "Bp-Bp": 2,
        "Bp-Dp": 2,
        "Bb-Dd": 1,
        "Bb-Mc": 1,
        "Mc-Bp": 2,
        "Bb-Bp": 2,
        "Bp-Dd": 0,
        "Bp-Mp": 2,
    }


def test_a_former_spouse_is_not_counted_as_a_parent():
    truth = {"B1": FAMILY["B1"], "M1": {"groom": 2, "bride": 4, "groom_former_spouse": 3}}
    assert scored(truth, truth).scores["Bp-Mp"].true == 0


def test_the_truth_itself_scores_full_marks():
    truth = {record.certificate.id: record.truth for record in simulate(1_500)}
    assert {score.f_star for score in scored(truth, truth).scores.values()} == {1}


def test_a_wrong_merge_costs_precision_and_a_missed_one_recall():
    merged = scored(FAMILY, {**FAMILY, "B4": {"child": 8, "father": 6, "mother": 3}})
    parted = scored(FAMILY, {**FAMILY, "B2": {"child": 6, "father": 2, "mother": 99}})
    assert (merged.scores["Bp-Bp"].precision, merged.scores["Bp-Bp"].recall) == (0.5, 1)
    assert (parted.scores["Bp-Bp"].precision, parted.scores["Bp-Bp"].recall) == (1, 0.5)


def test_f_star_counts_both_kinds_of_error():
    assert Score(true=4, found=5, correct=3).f_star == 0.5


def test_a_measure_of_no_links_is_undefined():
    assert Score(true=3, found=0, correct=0).precision is None


def test_one_missed_link_hides_a_whole_branch_of_relatives():
    cousin_lost = {**FAMILY, "B4": {"child": 8, "father": 99, "mother": 7}}
    # The girl loses her five events of kin, and the other three babies each lose her birth.
    assert scored(FAMILY, cousin_lost).scores["relatives"] == Score(true=21, found=13, correct=13)


def test_a_mention_that_was_not_stored_is_a_person_of_its_own():
    evaluation = scored(FAMILY, {key: roles for key, roles in FAMILY.items() if key != "D1"})
    assert (evaluation.missing, evaluation.mentions) == (3, 18)
    assert evaluation.scores["Bp-Dp"] == Score(true=2, found=0, correct=0)


def test_truth_for_fathers_alone_scores_only_them():
    fathers = {key: {"father": FAMILY[key]["father"]} for key in ("B1", "B2", "B3", "D1")}
    scores = scored(fathers, FAMILY).scores
    assert (scores["all"], scores["Bp-Bp"], scores["Bp-Dp"]) == ((2, 2, 2), (1, 1, 1), (1, 1, 1))


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=1, max_size=12))
def test_counting_agrees_with_listing_every_pair(mentions):
    truth, links = (
        {str(key): {"child": persons[side]} for key, persons in enumerate(mentions)}
        for side in (0, 1)
    )
    pairs = [(a[0] == b[0], a[1] == b[1]) for a, b in combinations(mentions, 2)]
    assert scored(truth, links).scores["all"] == Score(
        true=sum(true for true, _ in pairs),
        found=sum(found for _, found in pairs),
        correct=sum(map(all, pairs)),
    )
