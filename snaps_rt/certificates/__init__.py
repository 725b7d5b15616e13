"""What a certificate is, and how its names, dates and ages are read."""
