"""The demo's transcribers and searchers, who use the service over HTTP as anyone would."""

import asyncio
import math
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice
from random import Random
from typing import Final

import aiohttp
import msgspec
from msgspec.structs import replace
from snaps_rt_api.media import JSON_LINES

from snaps_rt.certificates.schema import PRINCIPALS, Certificate
from snaps_rt.simulate import Record

_TURN_SECONDS: Final = 0.5
_MEAN_A_TURN: Final = 4  # certificates
_SWELLS: Final = ((140, 0.4), (37, 0.2))  # each a period in turns, and a share of the mean
_RECALLED: Final = 200  # certificates, among which corrections and searches are chosen
# Chances in a turn.
_CORRECTION: Final = 0.08
_MISTAKE: Final = 0.08
_SEARCH: Final = 0.7

_encode: Final = msgspec.json.encode


class Traffic:
    def __init__(self, records: Iterator[Record]) -> None:
        self._records = records
        self._random = Random(1)
        self._recent: deque[Certificate] = deque(maxlen=_RECALLED)

    async def run(self, address: str) -> None:
        """Until the records run out."""
        async with aiohttp.ClientSession(address) as session:
            for turn in count():
                # On a thread, as a new region lives a generation before its first certificate.
                lines = await asyncio.to_thread(self.lines, turn)
                if not lines:
                    return
                with suppress(aiohttp.ClientError):  # the dashboard should outlast a hiccup
                    await self._visit(session, lines)
                await asyncio.sleep(_TURN_SECONDS)

    def lines(self, turn: int) -> list[bytes]:
        """The next certificates, and perhaps a correction or a mistake."""
        random = self._random
        swell = sum(share * math.sin(math.tau * turn / period) for period, share in _SWELLS)
        wanted = max(int(_MEAN_A_TURN * (1 + swell) + random.random()), 1)
        fresh = [record.certificate for record in islice(self._records, wanted)]
        self._recent += fresh
        lines = list(map(_encode, fresh))
        if fresh and random.random() < _CORRECTION:
            lines.append(self._correction())
        if fresh and random.random() < _MISTAKE:
            lines.append(self._mistake(fresh[-1]))
        return lines

    async def _visit(self, session: aiohttp.ClientSession, lines: list[bytes]) -> None:
        body, headers = b"\n".join(lines), {"Content-Type": JSON_LINES}
        async with session.post("/v1/certificates", data=body, headers=headers) as answer:
            await answer.read()
        if self._random.random() < _SEARCH:
            party = self._random.choice(list(self._random.choice(self._recent).parties().values()))
            names = {"forename": str(party.forename or ""), "surname": str(party.surname or "")}
            async with session.get("/v1/search", params=names) as answer:
                await answer.read()

    def _correction(self) -> bytes:
        """A relative's forename is read anew, which may part them from their other certificates."""
        wrong = self._random.choice(self._recent)
        wrong.revision = wrong.revision_number + 1
        for role, party in wrong.parties().items():
            other = self._random.choice(self._recent).parties().get(role)
            if other and role not in PRINCIPALS:
                party.forename = other.forename
                break
        return _encode(wrong)

    def _mistake(self, sound: Certificate) -> bytes:
        text = _encode(sound)
        mistakes = (
            _encode(replace(sound, notes="Transcribed a second time")),
            _encode(replace(sound, people=None)),
            text.replace(b'"surname"', b'"sirname"', 1),
            text[: len(text) // 2],
        )
        return self._random.choices(mistakes, weights=(4, 3, 2, 1))[0]
