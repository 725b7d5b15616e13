"""The `snaps-rt` command."""
