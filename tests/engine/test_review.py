"""The review queue, and the near misses and runners-up that explanations show."""

import pytest

from snaps_rt.commands import Relink, Settings, Unjudge
from snaps_rt.engine import doubts
from snaps_rt.engine import review as reviewing
from snaps_rt.engine.explain import why
from snaps_rt.engine.review import review
from snaps_rt.engine.verify import verify
from snaps_rt.errors import InvalidInputError
from snaps_rt.pedigree.links import cohesion
from snaps_rt.pedigree.views import DOUBTFUL_BELOW
from snaps_rt.store import keys
from tests.builders import birth, corrected, death, judge, person, retraction
from tests.engine.family import PARENTS
from tests.engine.history import history
from tests.engine.office import Office

ELDER = birth("elder", "1861-03-14", "John Mackay", *PARENTS)
YOUNGER = birth("younger", "1863-03-20", "John Mackay", *PARENTS)
AGELESS = death("d", "1868-06-01", "John Mackay", *PARENTS)
AGED_FIVE = death("d", "1868-06-01", person("John Mackay", age=5), *PARENTS)
MISAGED = death("d", "1890-06-01", person("John Mackay", age=26), *PARENTS)
TIE = (ELDER, YOUNGER, AGELESS)

WEAK_LINK = ("link", "d.deceased", "elder.child")
ELDER_MISSED = ("near-miss", "d.deceased", "elder.child")
YOUNGER_MISSED = ("near-miss", "d.deceased", "younger.child")


def named(key):
    return f"{key.certificate_id}.{key.role}"


def queue(office):
    """It also checks that nothing is stored but what is shown."""
    page = review(office.collection, limit=200).doubts
    assert len(page) == len(rows(office, *doubts.QUEUES))
    return [(doubt.kind, *sorted(map(named, (doubt.left, doubt.right)))) for doubt in page]


def rows(office, *prefixes):
    scan = office.collection.database.scan
    return [prefix + key for prefix in prefixes for key, _ in scan(prefix)]


def delete(office, *prefixes):
    office.collection.database.commit([(key, None) for key in rows(office, *prefixes)])
    office.restart()


def explained(office, mention):
    return why(office.collection, office.who(mention))


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("busy")) as office:
        office.apply(*history(400))
        yield office


def test_a_doubtful_link_is_queued_with_its_evidence_and_the_sure_ones_are_not(office):
    office.apply(ELDER, MISAGED)
    assert queue(office) == [WEAK_LINK]
    [doubt] = review(office.collection).doubts
    [link] = explained(office, "d.deceased").links
    assert doubt.people == (office.who("d.deceased"),) * 2
    assert (doubt.basis, doubt.score, doubt.evidence) == (link.basis, link.score, link.evidence)


def test_a_death_that_fits_two_births_is_a_near_miss_of_each(office):
    office.apply(*TIE)
    assert queue(office) == [ELDER_MISSED, YOUNGER_MISSED]
    for doubt in review(office.collection).doubts:
        assert doubt.people == (office.who(named(doubt.left)), office.who(named(doubt.right)))
        assert doubt.evidence["rivals"] < 0
        assert doubt.probability == pytest.approx(0.5, abs=0.05)


def test_both_partners_of_a_couple_that_came_close_are_near_misses(office):
    parents = "John Mackay", {"forename": "Ann"}
    office.apply(
        birth("a", "1870", "Hugh Mackay", *parents),
        birth("b", "1888", "Jane Mackay", *parents, place="Dover"),
    )
    assert queue(office) == [
        ("near-miss", "a.father", "b.father"),
        ("near-miss", "a.mother", "b.mother"),
    ]


@pytest.mark.parametrize(
    ("certificates", "verdict", "left_over"),
    [
        ((ELDER, MISAGED), "same", []),
        ((ELDER, MISAGED), "different", []),
        (TIE, "same", []),  # a person has one birth, so the other is barred
        (TIE, "different", [YOUNGER_MISSED]),
    ],
)
def test_a_judgement_settles_a_doubt_until_it_is_undone(office, certificates, verdict, left_over):
    office.apply(*certificates)
    before = queue(office)
    office.apply(judge("j", "d.deceased", verdict, "elder.child"))
    assert queue(office) == left_over
    assert cohesion(office.collection.people.find(office.who("d.deceased"))) > DOUBTFUL_BELOW
    office.apply(Unjudge("j"))
    assert queue(office) == before != left_over


@pytest.mark.parametrize(
    "revision",
    [
        retraction("d"),
        retraction("d", erase=True),
        corrected(AGELESS, deceased={"forename": "Murdo"}),
    ],
    ids=["retracted", "erased", "corrected"],
)
@pytest.mark.parametrize("certificates", [TIE, (ELDER, MISAGED), (ELDER, YOUNGER, AGED_FIVE)])
def test_nothing_is_kept_of_a_text_that_is_gone(office, certificates, revision):
    office.apply(*certificates)
    assert rows(office, keys.REVIEW, keys.RUNNERS_UP)
    office.apply(revision)
    assert not rows(office, keys.REVIEW, keys.RUNNERS_UP)


def test_a_near_miss_leaves_when_a_later_certificate_bars_it(office):
    office.apply(*TIE, death("infant", "1861-08-20", person("John Mackay", age=0), *PARENTS))
    assert office.count("elder.child infant.deceased") == 1
    assert ELDER_MISSED not in queue(office)


def test_a_near_miss_that_is_barred_through_relatives_is_passed_over(office, monkeypatch):
    office.apply(*TIE)
    monkeypatch.setattr(doubts, "entailed", lambda *persons: "their ancestors cannot be merged")
    monkeypatch.setattr(reviewing, "MOST_SKIPPED", 1)
    page = review(office.collection, "near-miss")
    assert (page.doubts, bool(page.next)) == ([], True)
    assert explained(office, "d.deceased").near_misses == []


def test_a_person_keeps_only_so_many_near_misses(office, monkeypatch):
    monkeypatch.setattr(doubts, "MOST_NEAR_MISSES", 1)
    office.apply(*TIE)
    assert queue(office) == [ELDER_MISSED]


def test_pages_give_each_pair_once_and_the_likeliest_error_first(busy):
    whole = review(busy.collection, limit=200)
    assert whole.next is None
    paged, after = [], None
    while (page := review(busy.collection, limit=3, after=after)).next:
        paged, after = paged + page.doubts, page.next
    assert paged + page.doubts == whole.doubts
    assert len({frozenset(doubt.people) for doubt in whole.doubts}) == len(queue(busy)) > 6
    odds = [doubt.score if doubt.kind == "link" else -doubt.score for doubt in whole.doubts]
    assert odds == sorted(odds)


def test_everyone_with_a_doubtful_link_is_queued(busy):
    doubted = {each.id for each in busy.collection.persons() if cohesion(each) < DOUBTFUL_BELOW}
    queued = {doubt.people[0] for doubt in review(busy.collection, "link", 200).doubts}
    assert queued == doubted != set()


@pytest.mark.parametrize("asked", [{"limit": 0}, {"limit": 201}, {"after": "7"}])
def test_a_page_that_cannot_be_given_is_refused(busy, asked):
    with pytest.raises(InvalidInputError, match=next(iter(asked))):
        review(busy.collection, **asked)


def test_why_shows_a_near_miss_from_either_side(office):
    office.apply(*TIE)
    births = [each.person.person for each in explained(office, "d.deceased").near_misses]
    assert births == [office.who("elder.child"), office.who("younger.child")]
    [near_miss] = explained(office, "elder.child").near_misses
    assert near_miss.person.death.certificate_id == "d"


def test_a_link_names_its_runner_up_until_that_text_is_revised(office):
    office.apply(ELDER, YOUNGER, AGED_FIVE)
    [link] = explained(office, "d.deceased").links
    assert (named(link.right), named(link.runner_up.mention)) == ("younger.child", "elder.child")
    assert link.runner_up.person.person == office.who("elder.child")
    assert 0 < link.runner_up.probability <= 1 - link.probability
    for revision in (corrected(ELDER, child={"forename": "Hugh"}), retraction("elder", 3)):
        office.apply(revision)
        assert explained(office, "d.deceased").links[0].runner_up is None


def test_a_store_from_before_the_queue_works_and_a_relink_fills_it(office):
    office.apply(*TIE)
    delete(office, keys.REVIEW)
    office.apply(birth("kate", "1865-05-01", "Kate Mackay", *PARENTS))
    assert (queue(office), verify(office.collection)) == ([], [])
    office.apply(Relink(Settings()))
    assert queue(office) == [ELDER_MISSED, YOUNGER_MISSED]


@pytest.mark.parametrize(
    ("lost", "fault"),
    [(doubts.BY_PERSON, "not filed under"), (doubts.QUEUES[doubts.NEAR_MISS], "not in the queue")],
)
def test_verify_finds_a_queue_that_has_lost_rows(tmp_path, lost, fault):
    office = Office(tmp_path)
    office.apply(*TIE)
    delete(office, lost)
    with office.resolver:
        assert fault in verify(office.collection)[0]
