"""Decides which mentions are one person. Start at `linker.py`."""
