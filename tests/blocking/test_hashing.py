import numpy as np
import pytest
from datasketch import MinHash

from snaps_rt.blocking.grams import GramIndex, grams
from snaps_rt.blocking.minhash import SCHEME, SEED, Bands
from snaps_rt.store.table import Tables

COUPLE = [("h", "donald"), ("h", "mackay"), ("w", "isabella"), ("w", "sutherland")]


def shared(one, other, bands=40, rows=4):
    keys = Bands(2, bands, rows).keys
    return len(set(keys(one)) & set(keys(other)))


def test_grams_mark_both_ends():
    assert grams("ann", 2) == ["^a", "an", "nn", "n$"]
    assert grams("a", 4) == ["^a$"]


def test_bands_collide_exactly_where_whole_minhashes_agree():
    def signature(values):
        sketch = MinHash(160, seed=SEED, scheme=SCHEME)
        for tag, text in values:
            sketch.update_batch([f"{tag}:{gram}".encode() for gram in grams(text, 2)])
        return np.reshape(sketch.hashvalues, (40, 4))

    misspelt = [("h", "donnald"), ("h", "mckay"), *COUPLE[2:]]
    agreeing = (signature(COUPLE) == signature(misspelt)).all(axis=1).sum()
    assert 10 < shared(COUPLE, misspelt) == agreeing < 40


def test_values_meet_in_any_order_but_only_under_one_tag():
    assert shared(COUPLE, COUPLE[::-1]) == 40
    assert shared(COUPLE, [("x", text) for _, text in COUPLE]) == 0


def test_band_keys_never_change_since_they_are_stored():
    assert Bands(2, 2, 4).keys(COUPLE) == [12338312597399597764, 7983996186345032311]


@pytest.mark.parametrize("word", ["ann", "mackay", "sutherland"])
def test_a_word_is_found_from_any_one_wrong_missing_or_extra_letter(word):
    index = GramIndex(Tables(), b"g")
    for listed in (word, "gunn", "macleod"):
        index.add(listed)
    for place in range(len(word)):
        assert index.near(f"{word[:place]}x{word[place + 1 :]}", 1) == {word: 1}
        assert index.near(word[:place] + word[place + 1 :], 1) == {word: 1}
        assert index.near(f"{word[:place]}x{word[place:]}", 1) == {word: 1}
