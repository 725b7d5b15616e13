"""Kafka: the Faust intake agent and the journal."""
