"""Links birth, death and marriage certificates into people and families, as they arrive."""
