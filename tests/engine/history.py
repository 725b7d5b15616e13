"""A simulated population's commands, with corrections, retractions and judgements among them.

Run as a module, it applies them to a new store in the given folder and prints its digest.
"""

import json
import sys
from pathlib import Path
from random import Random

from snaps_rt.commands import Unjudge
from snaps_rt.engine.resolver import Resolver
from snaps_rt.simulate import simulate
from tests.builders import corrected, judge, retraction, submit


def history(size=400, seed=1, noise=0.05):
    random, commands, sent, mentions = Random(seed), [], [], {}
    for record in simulate(size, seed=seed, noise=noise):
        document = json.loads(record.json)
        sent.append(document)
        commands.append(submit(document))
        for role, person in record.truth.items():
            mentions.setdefault(person, []).append(f"{document['id']}.{role}")
        if random.random() < 0.25:
            commands.append(_afterthought(random, sent, list(mentions.values()), commands))
    return commands


def _afterthought(random, sent, persons, commands):
    document, revision = random.choice(sent), len(commands) + 1
    judgements = [each.judgement.id for each in commands if hasattr(each, "judgement")]
    kind = random.choice(["correct", "correct", "restore", "retract", "judge", "judge", "undo"])
    if kind == "correct":
        stranger = random.choice(list(random.choice(sent)["people"].values()))
        role = random.choice(list(document["people"]))
        return submit(corrected(document, revision, **{role: stranger}))
    if kind == "restore":
        return submit(corrected(document, revision))
    if kind == "retract":
        return submit(retraction(document["id"], revision))
    if kind == "undo" and judgements:
        return Unjudge(random.choice(judgements))
    # Mostly against the truth, so that the linker has something to yield.
    one = max(random.choices(persons, k=4), key=len)
    verdict = random.choice(["same", "different"])
    other = one if verdict == "different" or random.random() < 0.3 else random.choice(persons)
    return judge(f"j{revision}", random.choice(one), verdict, random.choice(other))


def digest(folder, commands, batch_size=10_000, *, restart=False, **options):
    resolver = Resolver(folder, **options)
    for start in range(0, len(commands), batch_size):
        resolver.apply(commands[start : start + batch_size])
        if restart:
            resolver.close()
            resolver = Resolver(folder, **options)
    with resolver:
        return resolver.collection.database.digest()


if __name__ == "__main__":
    print(digest(Path(sys.argv[1]), history()))
