"""A country of any size, simulated a region at a time so that memory does not grow with it."""

from collections.abc import Iterator
from itertools import count, islice
from math import ceil
from random import Random

from snaps_rt.simulate.informant import Informant
from snaps_rt.simulate.places import found_parish
from snaps_rt.simulate.population import Departure
from snaps_rt.simulate.region import Region
from snaps_rt.simulate.registrar import REGISTRATION_BEGINS, Record, Registrar
from snaps_rt.simulate.transcriber import Transcriber

LARGEST_REGION = 50_000  # certificates
CERTIFICATES_A_HEAD = 3.6  # which makes a region's registers run for about sixty years
PARISH_POPULATION = 900
SMALLEST_POPULATION = 30


def simulate(
    certificates: int, *, seed: int = 1, noise: float = 0.02, region_size: int = LARGEST_REGION
) -> Iterator[Record]:
    """Exactly so many certificates, region after region, and within a region in date order.

    `noise` is the chance that a value is mistranscribed; it changes neither people nor ids.
    `region_size` is the most certificates that one region gives, and so decides the memory used.
    """
    life = Random(f"life {seed}")
    informant = Informant(Random(f"informant {seed}"))
    transcriber = Transcriber(Random(f"transcriber {seed}"), noise)
    person_numbers, parish_numbers = count(1), count()
    migrants: list[Departure] = []
    for quota in _quotas(certificates, region_size):
        region = _region(life, quota, person_numbers, parish_numbers)
        region.expect(migrants)
        registrar = Registrar(informant)
        registered = (event for event in region.events() if event.day >= REGISTRATION_BEGINS)
        for event in islice(registered, quota):
            record = registrar.register(event)
            transcriber.transcribe(record.certificate)
            yield record
        # Half of those who left go to the next region, and the rest overseas.
        migrants = region.departures[::2]


def _quotas(certificates: int, region_size: int) -> Iterator[int]:
    regions = ceil(certificates / region_size)
    return ((certificates + index) // regions for index in range(regions))


def _region(
    random: Random, quota: int, person_numbers: Iterator[int], parish_numbers: Iterator[int]
) -> Region:
    population = max(SMALLEST_POPULATION, int(quota / CERTIFICATES_A_HEAD))
    parishes = [
        found_parish(random, next(parish_numbers), burgh=index == 0)
        for index in range(max(3, population // PARISH_POPULATION))
    ]
    return Region(random, person_numbers, parishes, population)
