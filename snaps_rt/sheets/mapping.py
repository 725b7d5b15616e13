"""A mapping: a TOML file that says how a register's own columns make a certificate."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Final, Literal

import msgspec
from msgspec import Struct

from snaps_rt.errors import InvalidInputError
from snaps_rt.sheets.fields import nearest_field, path_of

DateOrder = Literal["dmy", "mdy"]
Texts = str | list[str]
Fields = dict[str, Texts]  # a template, or several of which the first that is not blank counts

PLACEHOLDER: Final = re.compile(r"\{([^{}]+)\}")
_BUILT_IN: Final = files("snaps_rt.sheets").joinpath("mappings")


class Case(Struct, forbid_unknown_fields=True):
    """Fields that replace the sheet's own, in rows where each column fits one of its patterns."""

    where: dict[str, Texts]
    fields: Fields


class Sheet(Struct, forbid_unknown_fields=True):
    fields: Fields
    case: list[Case] = []
    columns: list[str] = []  # their names, if the sheet has no header
    first_row_has: list[str] = []  # cells by which such a sheet is told from the others

    def all_fields(self) -> list[Fields]:
        return [self.fields, *(case.fields for case in self.case)]


class Words(Struct, forbid_unknown_fields=True):
    """Each replaces a word or phrase with one that the readers know."""

    dates: dict[str, str] = {}
    ages: dict[str, str] = {}
    sex: dict[str, str] = {}
    marital_status: dict[str, str] = {}


class Mapping(Struct, forbid_unknown_fields=True):
    sheet: list[Sheet] = []  # with none, the columns are in the flat layout
    date_order: DateOrder | None = None
    encoding: str | None = None
    blanks: list[str] = []
    comments: list[str] = []  # what a row that is no entry starts with
    words: Words = msgspec.field(default_factory=Words)


def listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else texts


def built_in_names() -> list[str]:
    return sorted(each.name.removesuffix(".toml") for each in _BUILT_IN.iterdir())


def built_in(name: str) -> Mapping:
    if name not in built_in_names():
        raise InvalidInputError(f"the built-in mappings are {', '.join(built_in_names())}")
    return _parse(_BUILT_IN.joinpath(f"{name}.toml").read_bytes(), name)


def load(name: str) -> Mapping:
    """A file, or else a built-in mapping."""
    if Path(name).is_file():
        return _parse(Path(name).read_bytes(), name)
    if name not in built_in_names():
        known = ", ".join(built_in_names())
        raise InvalidInputError(f"{name}: no such file, and the built-in mappings are {known}")
    return built_in(name)


def _parse(content: bytes, name: str) -> Mapping:
    try:
        mapping = msgspec.convert(tomllib.loads(content.decode("utf-8-sig")), Mapping)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InvalidInputError(f"{name} is not TOML in UTF-8: {error}") from None
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{name}: {error}") from None
    for sheet in mapping.sheet:
        for field in (field for fields in sheet.all_fields() for field in fields):
            if path_of(field) is None:
                guess = f"; did you mean `{near}`?" if (near := nearest_field(field)) else ""
                raise InvalidInputError(f"{name}: `{field}` is not a field{guess}")
    return mapping
