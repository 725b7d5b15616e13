"""The candidates that one command weighed and passed over. No decision ever reads them."""

from typing import Final

from snaps_rt.linking import agenda as tasks
from snaps_rt.linking.evidence import RIVALS, WORTH_WATCHING, rivalry
from snaps_rt.linking.link import COUPLE, NAMESAKE, PARTNER, SIBLING, Link
from snaps_rt.linking.mention import Mention

_BASIS_OF_TASK: Final = {
    tasks.COUPLE: COUPLE,
    tasks.SIBLINGS: SIBLING,
    tasks.PARTNERS: PARTNER,
    tasks.NAMESAKES: NAMESAKE,
}


class Declined:
    def __init__(self) -> None:
        self.near_misses: list[Link] = []  # links that were not made, oldest first
        self.runners_up: list[tuple[Link, int, int]] = []  # a link made; the loser and its score
        self.reopened: list[tuple[int, int]] = []  # a mention, and the basis it is weighed on anew
        self.judged: list[int] = []  # mentions whose judgements were enforced

    def miss(
        self, left: int, right: int, basis: int, weights: list[int], better: list[int]
    ) -> None:
        """`better` are the scores of rivals that the weights do not yet allow for."""
        if better:
            weights = weights.copy()
            weights[RIVALS] += rivalry(better)
        score = sum(weights)
        if score > WORTH_WATCHING:
            self.near_misses.append(Link(left, right, basis, score, weights))

    def lose(self, link: Link, mention: int, score: int, better: list[int]) -> None:
        """This mention came second for the link's left end."""
        self.runners_up.append((link, mention, score + rivalry(better)))

    def reopen(self, mention: Mention, kind: int) -> None:
        """This task is to be done again, so what it declined before is out of date."""
        self.reopened.append((mention.number, _BASIS_OF_TASK[kind]))
        if kind == tasks.COUPLE and mention.partners:
            self.reopened.append((mention.partners[0], COUPLE))

    def forget(self) -> None:
        self.near_misses.clear()
        self.runners_up.clear()
        self.reopened.clear()
        self.judged.clear()
