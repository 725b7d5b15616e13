"""A certificate as it is sent, and the checks that make it one."""

import re
from typing import Annotated, Any, Final, Literal

import msgspec
from msgspec import Meta, Struct

from snaps_rt.errors import InvalidInputError

LAST_REVISION: Final = 2**63 - 1
MAX_CERTIFICATE_BYTES: Final = 256 * 1024
MAX_ID_LENGTH: Final = 512
MAX_FIELD_LENGTH: Final = 32_767  # characters: as many as a spreadsheet's cell holds
TOO_LONG: Final = f"a certificate may be at most {MAX_CERTIFICATE_BYTES} bytes"

Kind = Literal["birth", "death", "marriage"]
Text = Annotated[str, Meta(max_length=MAX_FIELD_LENGTH)] | int | float | None
Absent = Literal[""] | None

ROLES: Final[dict[str, tuple[str, ...]]] = {
    "birth": ("child", "father", "mother"),
    "death": ("deceased", "father", "mother", "spouse", "spouse_2", "spouse_3"),
    "marriage": (
        "groom",
        "bride",
        "groom_father",
        "groom_mother",
        "bride_father",
        "bride_mother",
        "groom_former_spouse",
        "bride_former_spouse",
    ),
}
PRINCIPALS: Final = frozenset({"child", "deceased", "groom", "bride"})
EVENTS: Final = {"baptism": "birth", "stillbirth": "birth", "burial": "death", "banns": "marriage"}


class Party(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """What a certificate says of one person."""

    forename: Text = None
    surname: Text = None
    maiden_surname: Text = None
    other_surnames: list[Text] | Absent = None
    sex: Text = None
    age: Text = None
    birth_date: Text = None
    birth_place: Text = None
    occupation: Text = None
    address: Text = None
    marital_status: Text = None
    deceased: bool | Absent = None
    relation: Literal["adoptive", "step", "reputed", ""] | None = None


class Bystander(Party):
    """An informant, witness or godparent: kept and shown, but not linked."""

    role: Text = None
    relationship: Text = None


class People(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    child: Party | Absent = None
    deceased: Party | Absent = None
    father: Party | Absent = None
    mother: Party | Absent = None
    spouse: Party | Absent = None
    spouse_2: Party | Absent = None
    spouse_3: Party | Absent = None
    groom: Party | Absent = None
    bride: Party | Absent = None
    groom_father: Party | Absent = None
    groom_mother: Party | Absent = None
    bride_father: Party | Absent = None
    bride_mother: Party | Absent = None
    groom_former_spouse: Party | Absent = None
    bride_former_spouse: Party | Absent = None


class Wedding(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    date: Text = None
    place: Text = None


class Certificate(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    id: str | int
    kind: Literal["birth", "death", "marriage", ""] | None = None
    event: Literal["baptism", "stillbirth", "burial", "banns", ""] | None = None
    revision: Annotated[int, Meta(ge=0, le=LAST_REVISION)] | Absent = None
    retracted: bool | Absent = None
    erase: bool | Absent = None
    date: Text = None
    place: Text = None
    address: Text = None
    registered: Text = None
    parents_marriage: Wedding | Absent = None
    cause_of_death: Text = None
    source_url: Text = None
    notes: str | int | float | None = None
    others: list[Bystander] | Absent = None
    extra: dict[str, Text] | Absent = None
    people: People | Absent = None

    @property
    def key(self) -> str:
        return str(self.id)

    @property
    def revision_number(self) -> int:
        return self.revision if isinstance(self.revision, int) else 1

    def parties(self) -> dict[str, Party]:
        """The mentions by role, in a fixed order. A relative of whom nothing is said is absent."""
        if self.retracted or not self.kind:
            return {}
        people = self.people
        return {
            role: party
            for role in ROLES[self.kind]
            if (party := getattr(people, role, None))
            and (party.forename or role in PRINCIPALS or _content(msgspec.to_builtins(party)))
        }

    def says_the_same(self, other: Certificate) -> bool:
        """Equal, apart from key order, absent values, and numbers sent as text."""
        mine, theirs = msgspec.to_builtins(self), msgspec.to_builtins(other)
        for fields, certificate in ((mine, self), (theirs, other)):
            fields.update(
                revision=certificate.revision_number,
                retracted=certificate.retracted or "",
                erase=certificate.erase or "",
            )
        return bool(_content(mine) == _content(theirs))


class _Identified(Struct):
    id: str | int


_decode = msgspec.json.Decoder(Certificate).decode
_CHOICES: Final = {
    "kind": "birth, death or marriage",
    "event": "baptism, stillbirth, burial or banns",
    "relation": "adoptive, step or reputed",
}
_FOREIGN_ROLES: Final = {
    kind: tuple(role for role in People.__struct_fields__ if role not in roles)
    for kind, roles in ROLES.items()
}


def parse(text: bytes) -> Certificate:
    """Decode and check one JSON certificate; the error names the field at fault."""
    if len(text) > MAX_CERTIFICATE_BYTES:
        raise InvalidInputError(TOO_LONG)
    try:
        certificate = _decode(text)
    except msgspec.DecodeError as error:
        raise InvalidInputError(_in_plain_words(str(error))) from None
    except UnicodeDecodeError:
        raise InvalidInputError("the text is not UTF-8") from None
    if not certificate.key.strip() or len(certificate.key) > MAX_ID_LENGTH:
        raise InvalidInputError(f"`id` must have 1 to {MAX_ID_LENGTH} characters")
    if certificate.erase and not certificate.retracted:
        raise InvalidInputError("`erase` belongs on a retraction, with `retracted` true")
    if not certificate.retracted:
        _check_kind(certificate)
    return certificate


def outline(certificate: Certificate) -> bytes:
    """What is kept of an erased revision: enough for a replay to number its mentions as before."""
    kept = Certificate(certificate.id, revision=certificate.revision)
    if certificate.retracted:
        kept.retracted, kept.erase = True, certificate.erase
    else:
        kept.kind = certificate.kind
        kept.people = People(**dict.fromkeys(certificate.parties(), Party(forename="-")))
    return msgspec.json.encode(kept)


def claimed_id(text: bytes) -> str | None:
    """The id in a text that is no certificate, so that its sender can be told which one failed."""
    try:
        return str(msgspec.json.decode(text, type=_Identified).id)[:MAX_ID_LENGTH]
    except ValueError, RecursionError:
        return None


def _in_plain_words(message: str) -> str:
    """msgspec does not say which words a field allows."""
    if found := re.fullmatch(r"Invalid enum value (.*) - at `\$\.(.*?(\w+))`", message, re.DOTALL):
        value, path, field = found.groups()
        return f"`{path}` cannot be {value}; it may be {_CHOICES.get(field, 'left out')}"
    return message


def _check_kind(certificate: Certificate) -> None:
    kind, people = certificate.kind, certificate.people
    if not kind:
        raise InvalidInputError("`kind` is required: birth, death or marriage")
    if certificate.event and EVENTS[certificate.event] != kind:
        raise InvalidInputError(f"`event` {certificate.event} does not belong on a {kind}")
    if kind != "birth" and _content(msgspec.to_builtins(certificate.parents_marriage)):
        raise InvalidInputError(f"`parents_marriage` belongs on a birth, not a {kind}")
    if kind != "death" and certificate.cause_of_death:
        raise InvalidInputError(f"`cause_of_death` belongs on a death, not a {kind}")
    for role in ROLES[kind][:2]:
        if role in PRINCIPALS and not getattr(people, role, None):
            raise InvalidInputError(f"`people.{role}` is required on a {kind}")
    for role in _FOREIGN_ROLES[kind]:
        if getattr(people, role):
            known = ", ".join(ROLES[kind])
            raise InvalidInputError(f"`people.{role}` is not a role on a {kind}, which has {known}")


def _content(value: Any) -> Any:
    """The value with its absent parts dropped and its scalars as text; falsy if nothing is left."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _content(item))}
    if isinstance(value, list):
        return [kept for item in value if (kept := _content(item))]
    return "" if value is None else str(value)
