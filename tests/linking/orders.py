"""Linking a few certificates on an empty store, in one arrival order after another."""

from itertools import permutations
from random import Random

from tests.engine.office import Office

SAMPLED = 10


def orders(certificates):
    """All of them for up to four certificates; otherwise forward, backward and a seeded sample."""
    if len(certificates) <= 4:
        return list(permutations(certificates))
    random = Random(1)
    shuffled = [random.sample(certificates, len(certificates)) for _ in range(SAMPLED)]
    return [certificates, certificates[::-1], *shuffled]


def check_every_order(folder, certificates, *persons):
    """Each of `persons` lists the mentions of one person, who is none of the others."""
    expected = sorted(sorted(person.split()) for person in persons)
    wrong = []
    for number, order in enumerate(orders(certificates)):
        with Office(folder / str(number)) as office:
            office.apply(*order)
            found = {}
            for mention in sorted(" ".join(persons).split()):
                found.setdefault(office.who(mention), []).append(mention)
        if unexpected := [group for group in found.values() if group not in expected]:
            wrong.append(f"{' '.join(each['id'] for each in order)}: {unexpected}")
    assert not wrong, f"{len(wrong)} of {number + 1} orders, such as " + "\n".join(wrong[:3])
