"""Child processes of the service: starting them, talking to them and keeping them alive."""
