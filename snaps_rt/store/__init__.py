"""Typed, cached tables over RocksDB, committed together."""
