"""The optional endpoint: /health for a supervisor, and /metrics for Prometheus."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.discord_app.client import Gunbai
from bot.discord_app.config import ConfigError
from bot.storage.errors import StorageError


async def trouble(client: Gunbai) -> str:
    """What is wrong, or nothing."""
    if client.stopping:
        return "stopping"
    if len(client.connected) < len(client.shard_ids or range(client.shard_count or 1)):
        return "not connected to Discord"
    try:
        await client.engine.database.query("SELECT 1 FROM records LIMIT 1")
    except StorageError as error:
        return str(error)
    return ""


@asynccontextmanager
async def serving(client: Gunbai, host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        problem = await trouble(client)
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest(client.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise ConfigError(f"GUNBAI_HEALTH cannot listen on {host}:{port}: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()
