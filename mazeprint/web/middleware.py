"""ASGI middleware that limits every request's body, and gives every response safe headers."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mazeprint.options.service import Limits
from mazeprint.web.scheduler import ServiceError

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "connect-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
# Without this, a browser could mix the page's old modules with its new ones after an upgrade.
_REVALIDATE = [(b"cache-control", b"no-cache")]
_STALL_SECONDS = 20
_POLL_SECONDS = 0.25  # between looks at whether the server is stopping


def guarded(app: ASGIApp, limits: Limits, is_stopping: Callable[[], bool]) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                sets_caching = "cache-control" in Headers(raw=message["headers"])
                message["headers"] = [
                    *message["headers"],
                    *_HEADERS,
                    *([] if sets_caching else _REVALIDATE),
                ]
            await send(message)

        if scope.get("method") == "HEAD":  # uvicorn still knows, and leaves out the body
            scope = {**scope, "method": "GET"}
        if scope.get("method") == "POST":
            receive = _LimitedBody(scope, receive, limits, is_stopping).receive
        await app(scope, receive, send_with_headers)

    return guard


class _LimitedBody:
    """Wraps ASGI's `receive`, to refuse a body that is too large or too slow."""

    def __init__(
        self, scope: Scope, receive: Receive, limits: Limits, is_stopping: Callable[[], bool]
    ) -> None:
        self._receive, self._limits, self._is_stopping = receive, limits, is_stopping
        self._declared = int(Headers(scope=scope).get("content-length", 0))
        self._received, self._is_whole = 0, False
        self._deadline = time.monotonic() + limits.timeout

    async def receive(self) -> Message:
        if self._is_whole:  # all that can come is word that the client has gone
            return await self._receive()
        self._check(self._declared)
        message = await self._next_piece()
        self._received += len(message.get("body", b""))  # a chunked body declares no length
        self._check(self._received)
        self._is_whole = not message.get("more_body")
        return message

    def _check(self, size: int) -> None:
        if size > (most := self._limits.max_body):
            raise ServiceError("request_too_large", megabytes=most / 1e6)

    async def _next_piece(self) -> Message:
        deadline = min(self._deadline, time.monotonic() + _STALL_SECONDS)
        while time.monotonic() < deadline:
            if self._is_stopping():
                raise ServiceError("server_stopping")
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    return await self._receive()
        raise ServiceError("upload_stalled")
