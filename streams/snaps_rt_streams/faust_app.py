"""Running a Faust app that keeps no tables."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, Final

import faust
import mode
from faust.auth import Credentials, SASLCredentials, SSLCredentials

from snaps_rt_streams.broker import METADATA_SECONDS, SESSION_SECONDS, Broker, BrokerError
from snaps_rt_streams.transport import Transport

_STOP_SECONDS: Final = 5

# They log each step of a start or a rebalance; a crash is reported by `run_app`.
for _library in ("faust", "mode"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class _StatelessApp(faust.App):
    logger = logging.getLogger("faust.app")

    async def on_first_start(self) -> None:
        """Faust would make folders for tables here, in the working folder."""

    def _new_transport(self) -> Transport:
        return Transport(self.conf.broker_consumer, self)


def create_app(broker: Broker, group: str, **settings: Any) -> faust.App:
    return _StatelessApp(
        group,
        broker=[f"kafka://{address}" for address in broker.address.split(",")],
        broker_credentials=_credentials(broker),
        env_prefix="SNAPS_RT_FAUST",  # or a stray BROKER_URL would beat the lines above
        web_enabled=False,
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,  # selects Kafka's plain round-robin assignor
        agent_supervisor=mode.CrashingSupervisor,
        consumer_auto_offset_reset="earliest",
        consumer_metadata_max_age_ms=METADATA_SECONDS * 1000,
        broker_commit_interval=0.5,
        broker_session_timeout=SESSION_SECONDS,
        broker_heartbeat_interval=1,
        stream_recovery_delay=0,  # there are no tables to recover
        **settings,
    )


async def run_app(app: faust.App, on_start: Callable[[], None] = lambda: None) -> None:
    """Until cancelled."""
    try:
        await app.start()
        on_start()
        await app.wait_until_stopped()
        raise BrokerError(f"{app.conf.id} stopped: {app.crash_reason or 'no reason was given'}")
    finally:
        # Stopping commits offsets and leaves the group, neither of which a dead broker answers.
        await asyncio.wait([asyncio.ensure_future(app.stop())], timeout=_STOP_SECONDS)


def _credentials(broker: Broker) -> Credentials | None:
    given = broker.credentials
    if given.user:
        return SASLCredentials(
            username=given.user,
            password=given.password,
            mechanism=given.mechanism,
            ssl_context=given.context(),
        )
    return SSLCredentials(given.context()) if given.is_encrypted else None
