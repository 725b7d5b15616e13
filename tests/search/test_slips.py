import pytest

from snaps_rt.engine.resolver import Resolver
from snaps_rt.search.likeness import Likeness
from tests.builders import birth, submit


def slips(word):
    for at in range(len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after
        yield before + "q" + after
        yield before + "q" + letter + after
        yield before + after[:1] + letter + after[1:]


@pytest.mark.parametrize(
    "surname", ["budge", "gordan", "sinclar", "sutherland", "featherstonhaughwilby"]
)
def test_any_two_slips_still_lead_to_a_name(tmp_path, surname):
    with Resolver(tmp_path) as resolver:
        resolver.apply([submit(birth("b", "1868", f"John {surname}"))])
        collection = resolver.collection
        code = collection.vocabulary.names.code(surname)
        spellings = {twice for once in slips(surname) for twice in slips(once)}
        alike = [each for each in spellings if Likeness().similarity(each, surname)]
        assert len(alike) > 50
        assert [each for each in alike if code not in collection.search.surnames.near(each)] == []
