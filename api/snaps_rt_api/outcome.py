"""The answer to a submission."""

from msgspec import Raw, Struct

from snaps_rt.commands import Receipt
from snaps_rt.engine.sources import Alteration
from snaps_rt.sheets.findings import Findings


class RefusedFile(Struct):
    name: str
    text: str


class Outcome(Struct, omit_defaults=True):
    results: list[Receipt]  # one for each certificate or refused row, in order
    lines: list[int] | None = None  # where each starts, if the body was a sheet
    findings: Findings | None = None  # likewise
    alterations: list[Alteration] = []  # of an update
    not_retracted: list[str] = []  # a message for each of its retractions that was refused
    partial: bool = False  # the update retracted nothing, as it was not of the whole source
    preview: list[Raw] = []  # the first certificates, as they were read
    refused: list[RefusedFile] = []  # the refused rows, to be mended and sent again
