"""Whatever is sent, over a few names that keep colliding, the store stays sound."""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from snaps_rt.commands import Unjudge
from snaps_rt.engine.verify import verify
from tests.builders import birth, corrected, death, judge, marriage, person, retraction, submit
from tests.engine.history import digest
from tests.engine.office import Office

MEN = ["John Ross", "John Ross", "John Gunn", "Hugh Ross", "Ross John", " Ross"]
WOMEN = ["Ann Gunn", "Ann Gunn", "Ann Ross", "Joan Ross", "Ann "]
DATES = ["1860-03-01", "1860-03-01", "1862-07-09", "1884-01-02", "1886-05-05", "1910", None]

# Hypothesis's own choices repeat too much to build families, so it only seeds ours.
chance = st.randoms(use_true_random=True)


def any_certificate(random, key):
    pick = random.choice

    def someone(names):
        return person(pick(names), age=pick([None, None, 0, 24, 50]), sex=pick([None] * 8 + ["F"]))

    def parents():
        step = person(pick(MEN), relation="step")
        return pick([*MEN, None, step]), pick([*WOMEN, None])

    kind, date = pick(["birth", "birth", "death", "marriage"]), pick(DATES)
    if kind == "birth":
        wed, event = pick([None, "1858-12-31", "1884-01-02"]), pick([None, None, "baptism"])
        return birth(key, date, pick(MEN + WOMEN), *parents(), wed, event=event)
    if kind == "death":
        own, others = pick([(MEN, WOMEN), (WOMEN, MEN)])
        spouse, event = pick([None, pick(others)]), pick([None, None, "burial"])
        return death(key, date, someone(own), *parents(), spouse, event=event)
    return marriage(key, date, someone(MEN), someone(WOMEN), parents(), parents())


class AnyHistory(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = tempfile.TemporaryDirectory()
        self.office = Office(Path(self.scratch.name, "store"))
        self.commands = []
        self.keys = []
        self.current = {}
        self.judgements = []

    def apply(self, command):
        self.commands.append(submit(command) if isinstance(command, dict) else command)
        return self.office.apply(self.commands[-1])

    def send(self, document):
        document["revision"] = len(self.commands) + 1
        assert self.apply(document).status == "accepted"
        self.current[document["id"]] = document
        if document.get("retracted"):
            del self.current[document["id"]]

    def mentions(self):
        return [
            f"{key}.{role}"
            for key, document in self.current.items()
            for role, party in document["people"].items()
            if party
        ]

    @initialize(random=chance)
    def begin(self, random):
        for _ in range(5):
            self.add(random)

    @rule(random=chance)
    def add(self, random):
        self.keys.append(f"c{len(self.keys)}")
        self.send(any_certificate(random, self.keys[-1]))

    @rule(random=chance)
    def replace(self, random):
        self.send(any_certificate(random, random.choice(self.keys)))

    @precondition(lambda self: self.current)
    @rule(random=chance)
    def correct(self, random):
        key, role = random.choice(self.mentions()).split(".")
        self.send(corrected(self.current[key], **{role: person(random.choice(MEN + WOMEN))}))

    @rule(random=chance)
    def retract(self, random):
        self.send(retraction(random.choice(self.keys)))

    @precondition(lambda self: self.current)
    @rule(random=chance, verdict=st.sampled_from(["same", "different"]))
    def judge(self, random, verdict):
        for _ in range(3):
            left, *others = random.choices(self.mentions(), k=12)
            who = self.office.who
            right = max(others, key=lambda other: (who(other) == who(left)) != (verdict == "same"))
            key = f"j{len(self.commands)}"
            if self.apply(judge(key, left, verdict, right)).status == "accepted":
                assert (who(left) == who(right)) == (verdict == "same")
                self.judgements.append(key)

    @precondition(lambda self: self.judgements)
    @rule(random=chance)
    def unjudge(self, random):
        key = self.judgements.pop(random.randrange(len(self.judgements)))
        assert self.apply(Unjudge(key)).status == "accepted"

    @rule()
    def restart(self):
        self.office.restart()

    @invariant()
    def is_sound(self):
        assert verify(self.office.collection) == []
        assert self.office.collection.totals.unlinked == 0

    def teardown(self):
        with self.scratch, self.office.resolver:
            assert digest(Path(self.scratch.name, "replay"), self.commands) == self.office.digest()


TestAnyHistory = AnyHistory.TestCase
TestAnyHistory.settings = settings(
    max_examples=10,
    stateful_step_count=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
