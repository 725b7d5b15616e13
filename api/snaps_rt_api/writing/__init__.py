"""The way from a request to the resolver, which has a process to itself."""
