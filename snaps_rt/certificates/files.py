"""Splits a file, standard input or a request body into the JSON text of each certificate.

It only finds where certificates begin and end; `schema.parse` judges what is inside. So one bad
certificate costs no others, and no input needs more memory than the largest certificate allowed.
"""

import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import Final, NamedTuple

from snaps_rt.certificates.schema import MAX_CERTIFICATE_BYTES, TOO_LONG

NOT_AN_OBJECT: Final = "expected a certificate: a JSON object, which starts with `{`"
UNCLOSED_OBJECT: Final = "the certificate that starts here is cut short, or lacks a closing `}`"
UNCLOSED_ARRAY: Final = "the array that starts here is cut short, or lacks its closing `]`"

_BLANKS: Final = " \t\n\ufeff"  # files joined by `cat` keep their byte-order marks
_FRAGMENT_LENGTH: Final = MAX_CERTIFICATE_BYTES + 2  # room for a line end and a byte-order mark

_STRING_BODY: Final = r'"(?:[^"\\]++|\\.)*+'
_UP_TO_BRACKET: Final = re.compile(rf'(?:[^"{{}}\[\]]++|{_STRING_BODY}")*+')
_OPEN_STRING: Final = re.compile(_STRING_BODY)
_SEPARATORS: Final = re.compile(f"[{_BLANKS},]*+")
_STRAY_ELEMENT: Final = re.compile(rf'(?:[^",{{\]]++|{_STRING_BODY}"?)*+')
# Nothing inside a certificate has an id, so such a line starts one whatever came before it.
_OPENING_LINE: Final = re.compile(rf'[{_BLANKS}]*+\{{.*"id"\s*:')


class Origin(NamedTuple):
    """A sheet's row, with what it takes to write that row to a file of its own."""

    heading: list[list[str]]
    cells: list[str]
    separator: str


class Piece(NamedTuple):
    """A certificate's JSON as UTF-8, or else the problem met in its place."""

    source: str
    line: int  # where it starts, from 1; 0 for a problem with the whole source
    text: bytes
    problem: str = ""
    origin: Origin | None = None
    unprefixed: bytes = b""  # JSON as it came, if a source's name has been put before its id

    @property
    def where(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


def split(content: io.BufferedReader, source: str) -> Iterator[Piece]:
    """The certificates in JSON Lines, JSON objects or JSON arrays, each as soon as it is whole.

    Bad input raises nothing. If the stream itself breaks, the last piece says so.
    """
    splitter = _Splitter(source)
    try:
        encoding = json.detect_encoding(content.peek(4)[:4])
        # Bytes that are not UTF-8 pass through, to be refused with the certificate they are in.
        with io.TextIOWrapper(content, encoding, errors="surrogateescape") as text:
            while fragment := text.readline(_FRAGMENT_LENGTH):
                yield from splitter.feed(fragment)
    except EOFError:
        yield splitter.problem_here("the gzip file is cut short; nothing from here on was read")
    except (OSError, UnicodeError, zlib.error) as error:
        yield splitter.problem_here(f"nothing from here on could be read: {error}")
    else:
        yield from splitter.finish()


def one_line(text: bytes) -> bytes:
    """For JSON Lines. In valid JSON a line break is only spacing, and broken JSON will do too."""
    return b" ".join(map(bytes.strip, text.splitlines()))


class _Splitter:
    """Follows brackets, until a certificate on a line of its own shows that this is JSON Lines.

    It is fed fragments: whole lines, or parts of one that is longer than a certificate may be.
    """

    def __init__(self, source: str) -> None:
        self._source = source
        self._line = 1
        self._at_line_start = True
        self._json_lines = False
        self._array_line = 0  # where the open array starts, if there is one
        self._object_line = 0
        self._depth = 0  # brackets open within the certificate
        self._parts: list[str] = []
        self._length = 0
        self._reopening = ""  # puts the next fragment back inside a string that was cut

    def feed(self, fragment: str) -> Iterator[Piece]:
        if self._at_line_start and not self._json_lines and _OPENING_LINE.match(fragment):
            yield from self._abandon_object()
            self._json_lines = not self._array_line and fragment.rstrip().endswith("}")
        if not self._json_lines:
            yield from self._scan(fragment)
        elif self._at_line_start:
            yield from self._whole_line(fragment)
        self._at_line_start = fragment.endswith("\n")
        self._line += self._at_line_start

    def finish(self) -> Iterator[Piece]:
        if self._array_line and not self._depth:
            yield self._problem(self._array_line, UNCLOSED_ARRAY)
        yield from self._abandon_object()

    def problem_here(self, problem: str) -> Piece:
        return self._problem(self._object_line if self._depth else self._line, problem)

    def _whole_line(self, fragment: str) -> Iterator[Piece]:
        text = fragment.strip(_BLANKS)
        if len(fragment) == _FRAGMENT_LENGTH and not fragment.endswith("\n"):
            yield self.problem_here(TOO_LONG)
        elif text.startswith("{"):
            yield self._certificate(self._line, text)
        elif text:
            yield self.problem_here(NOT_AN_OBJECT)

    def _scan(self, fragment: str) -> Iterator[Piece]:
        start = len(self._reopening)
        fragment, self._reopening = self._reopening + fragment, ""
        position = 0
        while position < len(fragment):
            if self._depth:
                position = self._follow_brackets(fragment, position)
                self._keep(fragment[start:position])
                if not self._depth:
                    yield self._close_object()
                continue
            start = _skip(_SEPARATORS, fragment, position)
            character, position = fragment[start : start + 1], start + 1
            if character == "{":
                self._depth, self._object_line = 1, self._line
                self._parts, self._length, start = ["{"], 1, position
            elif character == ("]" if self._array_line else "["):
                self._array_line = 0 if self._array_line else self._line
            elif character and self._array_line:
                position = _skip(_STRAY_ELEMENT, fragment, start)
                yield self.problem_here(NOT_AN_OBJECT)
            elif character:
                position = len(fragment)
                yield self.problem_here(NOT_AN_OBJECT)

    def _follow_brackets(self, fragment: str, position: int) -> int:
        """Go to the end of the open certificate, or of the fragment if that comes first."""
        end = len(fragment)
        while self._depth and (position := _skip(_UP_TO_BRACKET, fragment, position)) < end:
            character = fragment[position]
            if character == '"':
                if not fragment.endswith("\n"):
                    half_escape = fragment[_skip(_OPEN_STRING, fragment, position) :]
                    self._reopening = '"' + half_escape
                return end
            self._depth += 1 if character in "{[" else -1
            position += 1
        return position

    def _keep(self, part: str) -> None:
        self._length += len(part)
        if self._length <= MAX_CERTIFICATE_BYTES:
            self._parts.append(part)

    def _close_object(self) -> Piece:
        if self._length > MAX_CERTIFICATE_BYTES:
            return self._problem(self._object_line, TOO_LONG)
        return self._certificate(self._object_line, "".join(self._parts))

    def _abandon_object(self) -> Iterator[Piece]:
        if self._depth:
            self._depth = 0
            yield self._problem(self._object_line, UNCLOSED_OBJECT)

    def _certificate(self, line: int, text: str) -> Piece:
        encoded = text.encode(errors="surrogateescape")
        if len(encoded) > MAX_CERTIFICATE_BYTES:
            return self._problem(line, TOO_LONG)
        return Piece(self._source, line, encoded)

    def _problem(self, line: int, problem: str) -> Piece:
        return Piece(self._source, line, b"", problem)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
