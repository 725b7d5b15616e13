"""Certificates in a line each. A person is "Forename Surname", or `person(...)` to say more."""

import json

from snaps_rt.commands import Judge, Judgement, MentionKey, Submit


def person(name, **fields):
    forename, _, surname = name.rpartition(" ")
    return {"forename": forename, "surname": surname, **fields}


def certificate(kind, key, date, people, **fields):
    people = {
        role: person(party) if isinstance(party, str) else dict(party)
        for role, party in people.items()
        if party is not None
    }
    for role, party in people.items():
        if role.endswith("mother") and "maiden_surname" not in party:
            party["maiden_surname"] = party.pop("surname", None)
    return {"id": key, "kind": kind, "date": date, "place": "Dornoch", "people": people, **fields}


def birth(key, date, child, father=None, mother=None, wed=None, **fields):
    if wed:
        fields["parents_marriage"] = {"date": wed}
    people = {"child": child, "father": father, "mother": mother}
    return certificate("birth", key, date, people, **fields)


def death(key, date, deceased, father=None, mother=None, spouse=None, **fields):
    people = {"deceased": deceased, "father": father, "mother": mother, "spouse": spouse}
    return certificate("death", key, date, people, **fields)


def marriage(key, date, groom, bride, his=(None, None), hers=(None, None), **fields):
    """`his` and `hers` are (father, mother)."""
    people = {"groom": groom, "groom_father": his[0], "groom_mother": his[1]}
    people |= {"bride": bride, "bride_father": hers[0], "bride_mother": hers[1]}
    return certificate("marriage", key, date, people, **fields)


def submit(document):
    return Submit(json.dumps(document).encode())


def corrected(document, revision=2, **people):
    """A later revision, with these roles' fields changed; a role given as None is dropped."""
    parties = dict(document["people"])
    for role, fields in people.items():
        parties[role] = None if fields is None else {**(parties.get(role) or {}), **fields}
    return {**document, "revision": revision, "people": parties}


def retraction(key, revision=2, **fields):
    return {"id": key, "revision": revision, "retracted": True, **fields}


def judge(key, left, verdict, right, reason=""):
    """A mention is written "certificate.role"."""
    sides = [MentionKey(*side.rsplit(".", 1)) for side in (left, right)]
    return Judge(Judgement(key, *sides, verdict, reason))
