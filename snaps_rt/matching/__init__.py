"""Real-time matching of plain records: algorithm 1 of the NAB paper, on the linker's blocker."""

from snaps_rt.matching.index import Match, MatchIndex

__all__ = ["Match", "MatchIndex"]
