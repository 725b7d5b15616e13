"""Logs on standard error: JSON lines, or plain words on a terminal. Neither holds personal data."""

import logging
import sys
import threading
import traceback
from datetime import UTC, datetime
from typing import Any

import msgspec


class Formatter(logging.Formatter):
    """An exception's message may quote a certificate, so only its type and place are given."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": _message(record),
        }
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            entry["exception"] = type(error).__name__
            entry["traceback"] = [f"{each.filename}:{each.lineno} {each.name}" for each in frames]
        if sys.stderr.isatty():
            details = (*entry.get("traceback", ()), entry.get("exception"))
            return "\n  ".join([entry["message"], *filter(None, details)])
        return msgspec.json.encode(entry).decode()


def _message(record: logging.LogRecord) -> str:
    """A library may put anything in its arguments, and asyncio quotes objects below line one."""
    if record.name.startswith("snaps_rt"):
        return record.getMessage()
    return str(record.msg).partition("\n")[0].partition("(")[0]


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger("snaps_rt_api").error("A thread failed", exc_info=failure.exc_value)


def set_up() -> None:
    threading.excepthook = _thread_failed
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter())
    logging.basicConfig(handlers=[handler])
    for package in ("snaps_rt_api", "snaps_rt_streams"):
        logging.getLogger(package).setLevel(logging.INFO)
