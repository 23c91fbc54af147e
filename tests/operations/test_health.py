"""`gunbai health` against an endpoint of the test's own."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from click.testing import CliRunner

from bot.cli import main


def health(address):
    result = CliRunner().invoke(main, ["health"], env={"GUNBAI_HEALTH": address}, catch_exceptions=False)
    return result.exit_code, result.output


@pytest.mark.parametrize(("status", "expected"), [(200, (0, "as it is\n")), (503, (1, "Error: as it is\n"))])
@pytest.mark.parametrize("host", ["", "0.0.0.0:"])
async def test_the_exit_code_follows_the_endpoint(status, expected, host):
    async def answer(request):
        return web.Response(status=status, text="as\nit is\n")

    app = web.Application()
    app.router.add_get("/health", answer)
    async with TestServer(app, host="127.0.0.1") as server:
        assert await asyncio.to_thread(health, f"{host}{server.port}") == expected


async def test_a_bot_that_hangs_up_is_not_well():
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as server:
        code, said = await asyncio.to_thread(health, str(server.sockets[0].getsockname()[1]))
    assert code == 1
    assert "no answer" in said


def test_it_needs_the_address():
    code, said = health(None)
    assert code == 1
    assert "GUNBAI_HEALTH is not set" in said
