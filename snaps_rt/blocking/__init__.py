"""Noise-tolerant approximate blocking (NAB) of any records. Knows nothing of genealogy."""
