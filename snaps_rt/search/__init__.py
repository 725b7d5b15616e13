"""Ranked search for people by name."""
