from random import Random

import pytest
from snaps_rt_streams.ledger import Ledger


@pytest.mark.parametrize("seed", range(20))
def test_it_commits_up_to_the_first_message_not_done_and_no_further(seed):
    random = Random(seed)
    topic = sorted(random.sample(range(300), 200))  # transactions and compaction leave gaps
    ledger, done, committed = Ledger(), set(), None
    while waiting := [offset for offset in topic if offset not in done]:
        # Each rebalance starts again from the commit, and throws away part of what was fetched.
        fetched = [offset for offset in topic if offset >= (committed or 0)][:30]
        ledger.fetched(fetched)
        acknowledged = [offset for offset in fetched if random.random() < 0.9]
        done.update(acknowledged)
        committed = ledger.settle(acknowledged, committed)
        assert committed <= min(set(waiting) - done, default=topic[-1] + 1)
    ledger.fetched(rest := [offset for offset in topic if offset >= committed])
    assert ledger.settle(rest, committed) == topic[-1] + 1


def test_what_another_member_has_committed_is_no_longer_owed():
    ledger = Ledger()
    ledger.fetched([0, 1, 2])
    ledger.fetched([7, 8])
    assert ledger.settle([7], committed=7) == 8
