"""Registers as transcribers keep them: any file in, the JSON of each certificate out."""
