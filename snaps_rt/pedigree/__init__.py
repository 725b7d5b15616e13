"""Families, as read from the linked people."""
