from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.linking.link import COUPLE, Link
from snaps_rt.linking.mention import Mention, from_row, to_row
from snaps_rt.linking.people import People
from snaps_rt.linking.second_thoughts import SecondThoughts
from snaps_rt.linking.tally import commonest, count_of, counted, values
from snaps_rt.store.table import Tables


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.integers(1, 9), min_size=1))
def test_a_tally_counts_like_a_counter_and_leads_with_the_commonest(given_values):
    tally = None
    for value in given_values:
        tally = counted(tally, value, 1)
    expected = Counter(given_values)
    assert {value: count_of(tally, value) for value in values(tally)} == expected
    assert expected[commonest(tally)] == max(expected.values())


def test_every_field_of_a_mention_is_stored():
    mention = Mention()
    for number, field in enumerate(Mention.__annotations__, 2):
        setattr(mention, field, (number,) if getattr(mention, field) == () else number)
    assert vars(from_row(to_row(mention))) == vars(mention)


def woken_by_a_merge(is_news):
    tables = Tables()
    people = People(tables)
    thoughts = SecondThoughts(tables, people, enabled=True)
    for number in (1, 2):
        mention = Mention()
        mention.number = number
        people.add(mention)
    thoughts.wait_on(1, task=77)
    thoughts.settle(is_news=True)
    people.merge(people.holder(1), people.holder(2), Link(2, 1, COUPLE, 0, []))
    thoughts.grown(1)
    thoughts.settle(is_news)
    return thoughts.next_woken()


def test_a_certificate_wakes_a_second_thought_but_another_second_thought_does_not():
    assert (woken_by_a_merge(is_news=True), woken_by_a_merge(is_news=False)) == (77, 0)
