"""After an erasure: forgetting the certificate's text wherever else it may have got to."""

from collections.abc import Iterator

from msgspec.structs import replace

from snaps_rt.commands import Judge, decode_command
from snaps_rt.engine.collection import Collection
from snaps_rt.linking.lexicon import Lexicon
from snaps_rt.linking.mention import place_of, street_of
from snaps_rt.linking.person import decode_person
from snaps_rt.linking.word import Word, decode_word
from snaps_rt.store import keys
from snaps_rt.store.table import Row


def forget_traces(collection: Collection, certificate_id: str) -> None:
    """All changes so far must be staged."""
    _blank_reasons(collection, certificate_id)
    _forget_unused_words(collection)


def _blank_reasons(collection: Collection, certificate_id: str) -> None:
    """A reviewer may have typed its names. Undone judgements are only in the commands."""
    for key, row in _rows(collection, keys.COMMANDS):
        command = decode_command(row)
        if isinstance(command, Judge) and certificate_id in command.judgement.certificates():
            blanked = Judge(replace(command.judgement, reason=""))
            collection.register.record(int.from_bytes(key, "big"), blanked)
    rulings = collection.rulings
    for ruling_id in rulings.naming(certificate_id):
        ruling = rulings.by_id.require(ruling_id)
        ruling.judgement = replace(ruling.judgement, reason="")
        rulings.by_id.put(ruling_id, ruling)


def _forget_unused_words(collection: Collection) -> None:
    """Words are not counted in every field that holds them, so this may read every person."""
    vocabulary = collection.vocabulary
    lexicons = vocabulary.names, vocabulary.places, vocabulary.streets, vocabulary.trades
    names, places, streets, trades = unused = [_uncounted(collection, each) for each in lexicons]
    for _, row in _rows(collection, keys.PERSONS):
        if not any(unused):
            return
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
    return (decode_word(row) for _, row in _rows(collection, lexicon.rows))


def _rows(collection: Collection, prefix: bytes) -> Iterator[Row]:
    return collection.tables.over(prefix, collection.database.scan(prefix))
