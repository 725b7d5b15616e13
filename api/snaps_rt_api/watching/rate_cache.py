"""The latest link rates. They are worked out only while someone asks, and between queries."""

import asyncio
import time
from typing import Final

from snaps_rt.engine.link_rates import LinkRates, Survey
from snaps_rt_api.view import View

_SLICE_SECONDS: Final = 0.001
_REST_SECONDS: Final = 5.0  # between surveys, however many people ask
_STALE_SECONDS: Final = 60.0  # rates older than this are not worth showing in the meantime


class RateCache:
    def __init__(self, view: View) -> None:
        self._view = view
        self._rates: LinkRates | None = None
        self._commands = -1  # in the store when the survey behind `_rates` began
        self._fresh_at = 0.0
        self._surveying: asyncio.Task[LinkRates] | None = None

    async def latest(self) -> LinkRates:
        if self._view.current().totals.commands == self._commands:
            self._fresh_at = time.monotonic()
        rates, age = self._rates, time.monotonic() - self._fresh_at
        if rates and age < _REST_SECONDS:
            return rates
        if self._surveying is None or self._surveying.done():
            self._surveying = asyncio.create_task(self._survey())
        if rates and age < _STALE_SECONDS:
            return rates
        return await asyncio.shield(self._surveying)  # others may be waiting for it too

    async def close(self, _: object) -> None:
        """Before the store is closed."""
        if self._surveying is not None:
            self._surveying.cancel()

    async def _survey(self) -> LinkRates:
        totals = self._view.current().totals
        survey = Survey(totals)
        while survey.examine(self._view.current(), _SLICE_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(0)
        self._rates, self._commands = survey.rates(), totals.commands
        self._fresh_at = time.monotonic()
        return self._rates
