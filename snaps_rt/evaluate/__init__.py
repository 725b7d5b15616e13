"""Scores links against known truth."""
