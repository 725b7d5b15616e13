"""What decides links. A store keeps the settings it was made with, until `relink`."""

from typing import Literal

from msgspec import Struct


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The switches are for ablation; each names a technique of the SNAPS paper."""

    scorer: Literal["log-odds", "paper"] = "log-odds"
    bootstrap: bool = True
    prop_a: bool = True
    prop_c: bool = True
    amb: bool = True
    rel: bool = True
    ref: bool = True
    second_thoughts: bool = True
