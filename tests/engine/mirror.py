"""What a consumer of the change feed would keep, built from the JSON alone."""

import json

import msgspec

from snaps_rt.engine import exports
from snaps_rt.engine.feed import changes


def mirror(records):
    """The mention-to-person table. It checks each record against what came before."""
    table, members = {}, {}
    for number, record in enumerate(records, 1):
        assert record["number"] == number
        before = set(members)
        for move in record["moves"]:
            mention = move["certificate_id"], move["role"]
            assert table.pop(mention, None) == move["from"]
            members.get(move["from"], set()).discard(mention)
            if move["to"]:
                table[mention] = move["to"]
                members.setdefault(move["to"], set()).add(mention)
        for move in record["moves"]:
            if not members.get(move["from"]):
                members.pop(move["from"], None)
        events = record["events"]
        assert before - members.keys() <= {each for event in events for each in event["old"]}
        assert members.keys() - before <= {each for event in events for each in event["new"]}
    return table


def stored_feed(collection):
    return json.loads(msgspec.json.encode(changes(collection.database, 0, 10**9)))


def stored_links(collection):
    return {(key, role): person for key, role, person in exports.links(collection)}
