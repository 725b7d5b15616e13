"""A seeded population, with its certificates and their truth."""

from snaps_rt.simulate.country import simulate
from snaps_rt.simulate.registrar import Record

__all__ = ["Record", "simulate"]
