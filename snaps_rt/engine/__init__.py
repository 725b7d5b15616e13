"""Applies commands to a collection of certificates, and answers questions about it."""
