"""A data set: a folder of certificates with their truth, as `snaps-rt simulate` writes it."""

import gzip
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from snaps_rt.evaluate import Truth, read_truth
from snaps_rt.simulate.files import CERTIFICATES, TRUTH


@dataclass(frozen=True)
class DataSet:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def certificates(self) -> Path:
        return self.folder / CERTIFICATES

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in self.lines())

    def lines(self) -> Iterator[bytes]:
        with gzip.open(self.certificates) as file:
            yield from filter(None, map(bytes.strip, file))

    def truth(self) -> Truth:
        return read_truth(self.folder / TRUTH)


def data_set(folder: str) -> DataSet:
    for name in (CERTIFICATES, TRUTH):
        if not Path(folder, name).is_file():
            raise ArgumentTypeError(f"{folder} has no {name}")
    return DataSet(Path(folder).resolve())


def parser_of_sets(description: str | None, *, required: bool = True) -> ArgumentParser:
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    holding = f"a folder with {CERTIFICATES} and {TRUTH}"
    parser.add_argument(
        "sets", nargs="+" if required else "*", type=data_set, metavar="SET", help=holding
    )
    return parser


def add_peer_python(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--peer-python",
        type=_program,
        default=sys.executable,
        metavar="PATH",
        help="a Python that has Splink and DuckDB (default: this one)",
    )


def _program(name: str) -> str:
    if not shutil.which(name):
        raise ArgumentTypeError(f"{name} cannot be run")
    return name
