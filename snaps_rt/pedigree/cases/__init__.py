"""A clinic's case: what it knows of one family, laid over what the certificates say."""
