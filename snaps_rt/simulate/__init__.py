"""A seeded population, with its certificates and their truth."""
