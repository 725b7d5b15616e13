"""What the operator's dashboard is told, beyond what the store holds."""
