"""Searching a collection for people."""

from msgspec.structs import asdict, replace

from snaps_rt.engine.answers import Hit, Results
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.queries import appearance, describer_of
from snaps_rt.pedigree.describe import Describer, own_mentions
from snaps_rt.search.families import rank_with_family
from snaps_rt.search.query import Query
from snaps_rt.search.ranking import Ranked, rank
from snaps_rt.search.terms import read_terms


def search(collection: Collection, query: Query) -> Results:
    """The people who best match, best first."""
    describer = describer_of(collection)
    terms = read_terms(query)
    if terms.relatives or terms.borne_together:
        best, incomplete = rank_with_family(
            collection.search, collection.people, terms, query.limit
        )
    else:
        best, incomplete = rank(collection.search, terms, query.limit)
    return Results([_hit(collection, describer, ranked) for ranked in best], incomplete)


def _hit(collection: Collection, describer: Describer, ranked: Ranked) -> Hit:
    hit = collection.hits.get(ranked.mention, lambda: _described(collection, describer, ranked))
    return replace(hit, score=ranked.score, matches=ranked.matches)


def _described(collection: Collection, describer: Describer, ranked: Ranked) -> Hit:
    found = collection.people.persons.require(ranked.person)
    own = own_mentions(found)
    spouse, partner = describer.partner_names(collection.people, found)
    return Hit(
        **asdict(describer.summary(found)),
        score=ranked.score,
        matches=ranked.matches,
        matched=appearance(describer, found.mention(ranked.mention)),
        father_name=describer.parent_name(own, "father"),
        mother_name=describer.parent_name(own, "mother"),
        spouse_name=spouse,
        partner_name=partner,
    )
