"""Messages over a socket. A frame is its length in 4 bytes, big-endian, and then msgpack."""

import asyncio
import socket
from contextlib import suppress
from typing import Final, Self

import msgspec

from snaps_rt_api.processes.messages import Message

_encode: Final = msgspec.msgpack.Encoder().encode
_decoder: Final[msgspec.msgpack.Decoder[Message]] = msgspec.msgpack.Decoder(Message)


class Channel:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    @classmethod
    async def over(cls, connection: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=connection))

    def send(self, message: Message) -> None:
        """It never waits: what is in flight is bounded where requests are admitted."""
        if not self._writer.is_closing():
            frame = _encode(message)
            self._writer.writelines([len(frame).to_bytes(4, "big"), frame])

    async def receive(self) -> Message | None:
        """None once the other process has gone."""
        try:
            length = int.from_bytes(await self._reader.readexactly(4), "big")
            return _decoder.decode(await self._reader.readexactly(length))
        except asyncio.IncompleteReadError, ConnectionError:
            return None

    async def close(self) -> None:
        self._writer.close()
        with suppress(ConnectionError):
            await self._writer.wait_closed()
