"""From a row's fields to a certificate, as it would be sent in JSON."""

import re
from typing import Any, Final

from snaps_rt.certificates.numerals import plain
from snaps_rt.certificates.schema import EVENTS, PRINCIPALS, ROLES
from snaps_rt.certificates.words import fold
from snaps_rt.sheets.fields import FULL_NAME, PRINCIPAL, Path
from snaps_rt.sheets.full_names import split_name

Document = dict[str, Any]

_TRUTH: Final = {
    **dict.fromkeys("true t yes y 1 1.0 x + d dead deceased wahr vrai".split(), True),
    **dict.fromkeys("false f no n 0 0.0 alive living falsch faux".split(), False),
}
_KIND_OF_ROLE: Final = {
    role: kind for kind, roles in ROLES.items() for role in roles if role in PRINCIPALS
}


def document(values: dict[Path, str], *, states_kind: bool, dated_kind: str | None) -> Document:
    """A value that fits no field is left as it is, for `schema.parse` to name."""
    found: Document = {}
    for (*within, field), text in values.items():
        if text:
            target = found
            for name in within:
                target = target.setdefault(name, {})
            target[field] = text if within == ["extra"] else _typed(field, text)
    if "others" in found:
        others = [party for _, party in sorted(found.pop("others").items())]
        # A mapping gives the role as a constant, whether or not anyone fills it.
        if others := [party for party in others if party.keys() != {"role"}]:
            found["others"] = others
    _settle_kind(found, by_role=not states_kind)
    if dated_kind:
        found.setdefault("kind", dated_kind)
    if found.get("kind") in ROLES and found.get("retracted") is not True:
        _settle_principals(found)
    elif "people" in found:  # a retraction needs no principal, and a bad kind is the fault to name
        found["people"].pop(PRINCIPAL, None)
    for party in (*found.get("people", {}).values(), *found.get("others", ())):
        if FULL_NAME in party:
            _split_name(party)
    return found


def _split_name(party: Document) -> None:
    """The other columns come first. Beside a surname, "Name" often holds forenames alone."""
    name = party.pop(FULL_NAME)
    parts = split_name(name)
    if "surname" in parts and fold(party.get("surname", "")) not in fold(name):
        parts["forename"] = f"{parts.get('forename', '')} {parts['surname']}".strip()
    party.update(parts | party)


def _typed(field: str, text: str) -> object:
    if field in ("deceased", "retracted", "erase"):
        return _TRUTH.get(plain(text), text)
    if field in ("kind", "event", "relation"):
        return plain(text).rstrip(".")
    if field == "revision" and text.isascii() and text.isdigit() and len(text) < 20:
        return int(text)
    if field == "other_surnames":
        return [name.strip() for name in re.split("[;,|]", text) if name.strip()]
    return text


def _settle_kind(found: Document, by_role: bool) -> None:
    """Either column may say `baptism` or `birth`. In a sheet with neither, the roles say."""
    words = [found.pop(field) for field in ("kind", "event") if field in found]
    for word in words:
        word = word.removesuffix("s") if word.removesuffix("s") in (*ROLES, *EVENTS) else word
        if word in EVENTS:
            found["event"] = word
            found.setdefault("kind", EVENTS[word])
        elif found.setdefault("kind", word) != word:
            found["event"] = word
    kinds = {_KIND_OF_ROLE[role] for role in found.get("people", ()) if role in _KIND_OF_ROLE}
    if by_role and len(kinds) == 1:
        found.setdefault("kind", kinds.pop())


def _settle_principals(found: Document) -> None:
    people = found.setdefault("people", {})
    roles = [role for role in ROLES[found["kind"]] if role in PRINCIPALS]
    unassigned = people.pop(PRINCIPAL, {})
    for role in roles:
        people.setdefault(role, {})
    if len(roles) == 1:
        people[roles[0]] = unassigned | people[roles[0]]
    elif unassigned:  # there is no telling the bride's from the groom's
        found.setdefault("extra", {}).update({key: str(each) for key, each in unassigned.items()})
