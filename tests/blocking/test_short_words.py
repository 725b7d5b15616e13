import pytest

from snaps_rt.blocking.grams import GramIndex
from snaps_rt.store.table import Tables


@pytest.mark.parametrize(("word", "slip"), [("munro", "muro"), ("ross", "rosss")])
def test_words_of_four_and_five_letters_find_each_other(word, slip):
    index = GramIndex(Tables(), b"g")
    index.add(word)
    assert index.near(slip, 1) == {word: 1}
