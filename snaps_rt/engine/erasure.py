"""After an erasure: forgetting each spelling that no current certificate uses.

Words are not counted in every field that holds them, so this reads every person to be sure.
"""

from collections.abc import Iterator

from snaps_rt.engine.collection import Collection
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import place_of, street_of
from snaps_rt.linking.person import decode_person
from snaps_rt.linking.word import Word, decode_word
from snaps_rt.store import keys


def forget_unused_words(collection: Collection) -> None:
    """All changes so far must be staged."""
    vocabulary = collection.vocabulary
    lexicons = vocabulary.names, vocabulary.places, vocabulary.streets, vocabulary.trades
    names, places, streets, trades = unused = [_uncounted(collection, each) for each in lexicons]
    for row in _rows(collection, keys.PERSONS):
        for mention in decode_person(row).mentions:
            names.difference_update(mention.name_codes())
            places.difference_update((mention.place, mention.home, place_of(mention.address)))
            streets.discard(street_of(mention.address))
            trades.discard(mention.trade)
    for lexicon, codes in zip(lexicons, unused, strict=True):
        if codes:
            lexicon.drop(codes, _words(collection, lexicon))


def _uncounted(collection: Collection, lexicon: Lexicon) -> set[int]:
    """Those that a pet name stands for are kept: they come from the table of forenames."""
    uncounted, roots = set(), set()
    for word in _words(collection, lexicon):
        if word.count <= 0:
            uncounted.add(word.code)
        if word.root != word.code:
            roots.add(word.root)
    return uncounted - roots


def _words(collection: Collection, lexicon: Lexicon) -> Iterator[Word]:
    return map(decode_word, _rows(collection, lexicon.rows))


def _rows(collection: Collection, prefix: bytes) -> Iterator[bytes]:
    return collection.tables.over(prefix, collection.database.scan(prefix))
