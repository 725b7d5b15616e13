"""What users call besides ingest and search, by each way in."""
