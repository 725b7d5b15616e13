from snaps_rt.engine.coverage import NO_PLACE, coverage
from snaps_rt.pedigree.coverage import Covered
from tests.builders import birth, death, retraction, submit


def test_coverage_follows_corrections_retractions_and_erasures(resolver):
    def after(*certificates):
        resolver.apply(list(map(submit, certificates)))
        return coverage(resolver.collection)

    assert after(
        birth("a", "1 May 1860", "Ann Ross"),
        birth("b", "1870", "Hugh Gunn", place="DORNOCH"),
        birth("c", "bef 1850", "Una Bain"),
        birth("d", "1890", "Neil Munro"),
        death("e", "1900", "Flora Leith", place="Tain"),
        death("f", "no date", "Ewan Grant", place=None),
    ) == [
        Covered(NO_PLACE, "death", 0, 0, 1),
        Covered("Dornoch", "birth", 1860, 1890, 4),
        Covered("Tain", "death", 1900, 1900, 1),
    ]
    moved = birth("a", "1861", "Ann Ross", place="Wick", revision=2)
    assert after(moved, retraction("d"), retraction("e", erase=True), retraction("f")) == [
        Covered("Dornoch", "birth", 1870, 1870, 2),
        Covered("Wick", "birth", 1861, 1861, 1),
    ]
