"""The NAB paper's experiment: its tables, and the methods that it compares."""
