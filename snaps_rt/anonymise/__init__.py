"""Turns real certificates into ones that link the same way and name nobody."""
