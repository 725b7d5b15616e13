from math import exp

import pytest

from snaps_rt.engine.explain import why, why_not
from snaps_rt.errors import InvalidInputError
from tests.builders import judge
from tests.engine.family import FAMILY, STRANGER
from tests.engine.history import history


def test_every_links_evidence_adds_up_to_its_score_and_probability(office):
    office.apply(*history(200))
    bases = set()
    for person in office.collection.persons():
        links = why(office.collection, person.id).links
        assert len(links) == len(person.mentions) - 1
        assert [link.score for link in links] == sorted(link.score for link in links)
        for link in links:
            assert sum(link.evidence.values()) == pytest.approx(link.score)
            assert link.probability == pytest.approx(1 / (1 + exp(-link.score)), abs=1e-4)
            bases.add(link.basis)
    assert bases >= {"couple", "sibling", "judgement"}


def test_a_link_names_its_mentions_and_the_fields_that_speak_for_it(office):
    office.apply(*FAMILY)
    [link] = why(office.collection, office.who("kate.child")).links
    ends = {(end.certificate_id, end.role) for end in (link.left, link.right)}
    assert ends == {("kate", "child"), ("d", "deceased")}
    assert link.basis == "sibling"
    assert min(link.evidence["forename"], link.evidence["age"]) > 0


def keeps_apart(office, one, other):
    return why_not(office.collection, office.who(one), office.who(other))


def test_why_not_names_the_rule_in_the_way(office):
    office.apply(*FAMILY)
    assert "birth of their own" in keeps_apart(office, "hugh.child", "kate.child").constraint
    assert "ancestor" in keeps_apart(office, "hugh.father", "g.child").constraint


def test_why_not_names_a_judgement_and_shows_the_case_that_it_overrules(office):
    office.apply(*FAMILY, judge("j", "kate.child", "different", "d.deceased"))
    answer = keeps_apart(office, "kate.child", "d.deceased")
    assert "judgement" in answer.reason
    assert answer.best_case.probability > 0.9


def test_why_not_names_the_evidence_against(office):
    office.apply(*FAMILY, STRANGER)
    answer = keeps_apart(office, "hugh.father", "x.father")
    assert answer.constraint is None
    assert "forename" in answer.reason
    assert sum(answer.best_case.evidence.values()) == pytest.approx(answer.best_case.score)
    assert answer.best_case.probability < 0.1


def test_why_not_refuses_two_ids_of_one_person(office):
    office.apply(*FAMILY)
    with pytest.raises(InvalidInputError, match="the same person"):
        why_not(office.collection, 2, 5)
