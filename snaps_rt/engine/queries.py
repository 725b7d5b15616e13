"""The questions that a collection answers. None of them writes."""

from collections import Counter
from collections.abc import Iterable
from copy import copy

from msgspec import Raw
from msgspec.structs import asdict

from snaps_rt.engine.answers import (
    Appearance,
    CertificateDetail,
    PersonDetail,
    Revision,
)
from snaps_rt.engine.collection import Collection
from snaps_rt.engine.rows import Totals
from snaps_rt.errors import NotFoundError, WithdrawnError
from snaps_rt.linking.mention import KINDS, ROLE_NAMES, Mention
from snaps_rt.pedigree import kin
from snaps_rt.pedigree.describe import Describer, own_mentions, written, written_name
from snaps_rt.pedigree.extract import extract
from snaps_rt.pedigree.kinship import Kinship
from snaps_rt.pedigree.kinship import kinship as find_kinship
from snaps_rt.pedigree.store_graph import StoreGraph
from snaps_rt.pedigree.views import Pedigree, Scope, Summary


def person(collection: Collection, person_id: int) -> PersonDetail:
    """Today's person for any id ever issued, with the relatives that a pedigree gives them."""
    describer, people = describer_of(collection), collection.people
    found = people.find(person_id)
    graph = graph_of(collection)
    father, mother = graph.parents(found.id)
    siblings = {one for parent in (father, mother) if parent for one in graph.children(parent)}
    mentions = sorted(found.mentions, key=kin.chronology)
    partners = [describer.summary(people.find(one)) for one in graph.partners(found.id)]
    spouses = [one for one in partners if graph.union(found.id, one.person).is_marriage]
    names = Counter(written_name(describer.party(mention)) for mention in mentions)

    def summaries(ids: Iterable[int]) -> list[Summary]:
        return [describer.summary(one) for one in kin.eldest_first(map(people.find, ids))]

    return PersonDetail(
        **asdict(describer.summary(found)),
        names=[name for name, _ in names.most_common() if name],
        events=[describer.event(mention) for mention in own_mentions(found)],
        mentions=[appearance(describer, mention) for mention in mentions],
        father=describer.summary(people.find(father)) if father else None,
        mother=describer.summary(people.find(mother)) if mother else None,
        siblings=summaries(siblings - {found.id}),
        spouses=spouses,
        partners=[one for one in partners if one not in spouses],
        children=summaries(graph.children(found.id)),
    )


def pedigree(
    collection: Collection,
    person_id: int,
    generations: int | None = None,
    *,
    degree: int | None = None,
    condition: str | None = None,
) -> Pedigree:
    """A family to so many generations (two, if neither is given) or to a degree of kinship."""
    graph, found = graph_of(collection), collection.people.find(person_id)
    return extract(graph, found.id, Scope(generations, degree), condition)


def kinship(collection: Collection, one_id: int, other_id: int) -> Kinship:
    """What the second person is to the first, and through whom."""
    graph, people = graph_of(collection), collection.people
    return find_kinship(graph, people.find(one_id).id, people.find(other_id).id)


def certificate(collection: Collection, certificate_id: str) -> CertificateDetail:
    """As it was sent, with who its people are today, and its earlier revisions."""
    collection.tables.trim()
    register = collection.register
    entry = register.entry(certificate_id)
    if entry is None:
        raise NotFoundError(f"there is no certificate {certificate_id!r}")
    *earlier, latest = entry.history
    current = register.certificate(latest)
    if current.retracted:
        raise WithdrawnError(
            f"certificate {certificate_id!r} was retracted at revision {current.revision_number}"
        )
    return CertificateDetail(
        id=certificate_id,
        revision=current.revision_number,
        certificate=Raw(register.text(latest)),
        people={role: collection.people.owner(entry.mentions[role]) for role in current.parties()},
        earlier_revisions=[
            Revision(register.certificate(number).revision_number, Raw(register.text(number)))
            for number in earlier
        ],
    )


def stats(collection: Collection) -> Totals:
    return copy(collection.totals)


def describer_of(collection: Collection) -> Describer:
    collection.tables.trim()  # a reader never commits, so nothing else bounds its cache
    return Describer(collection.register, collection.vocabulary.names)


def graph_of(collection: Collection) -> StoreGraph:
    return StoreGraph(collection.people, describer_of(collection))


def appearance(describer: Describer, mention: Mention) -> Appearance:
    source = describer.certificate(mention)
    return Appearance(
        certificate_id=source.key,
        role=ROLE_NAMES[mention.role],
        kind=KINDS[mention.kind],
        date=written(source.date),
        place=written(source.place),
        as_written=describer.party(mention),
    )
