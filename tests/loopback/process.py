"""A bot as a real process, pointed at the fake Discord and at nothing else."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

GUNBAI = [str(Path(sys.executable).with_name("gunbai")), "run"]
FIXED_BOT = [sys.executable, str(Path(__file__).with_name("fixed_bot.py"))]
START_SECONDS = 60


def is_inherited(name):
    name = name.upper()
    return not name.endswith("_PROXY") and not name.startswith(("DISCORD_", "GUNBAI_"))


class BotProcess:
    """Its database and log lie in `folder` and outlive a restart. None in `env` unsets a variable."""

    def __init__(self, discord, folder, command=GUNBAI, *, env=None, name="gunbai", shards=1):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.env, self.shards = env or {}, shards
        self.db = self.folder / f"{name}.db"
        self.log_path = self.folder / f"{name}.log"
        self.process = None

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()
        print(self.log)  # pytest shows this when the test has failed.

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if is_inherited(name)}
        own = {"DISCORD_TOKEN": self.discord.token, "GUNBAI_DB": self.db, "PYTHONUNBUFFERED": "1"}
        # Last, so that no test can point a bot anywhere else.
        urls = {"GUNBAI_API_URL": self.discord.api_url, "GUNBAI_GATEWAY_URL": self.discord.gateway_url}
        merged = inherited | own | self.env | urls
        return {name: str(value) for name, value in merged.items() if value is not None}

    @property
    def log(self):
        """Standard output and error of every run so far."""
        return self.log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def running(self):
        return self.process is not None and self.process.returncode is None

    @property
    def pid(self):
        return self.process.pid

    async def start(self, wait=True):
        """Ready means that its shards have read their servers and commands are registered.

        Logins are told apart only by their order, so start two bots one after the other.
        """
        assert not self.running, "The bot is already running"
        logins = len(self.discord.gateway.identifies) + self.shards
        with self.log_path.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.folder,
                env=self.environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self.wait_until_ready(logins)
        return self

    async def wait_until_ready(self, logins):
        def is_ready():
            assert self.running, f"The bot exited with {self.process.returncode}"
            return len(self.discord.gateway.identifies) >= logins and self.discord.commands

        try:
            await self.discord.until(is_ready, START_SECONDS, "the bot to log in and register commands")
            await self.discord.gateway.flush()
        except BaseException as error:
            await self.kill()
            error.add_note(self.log)
            raise

    async def exited(self, timeout=START_SECONDS):
        """Wait for the exit code. A bot that overstays is killed, and the test fails."""
        try:
            return await asyncio.wait_for(self.process.wait(), timeout)
        except TimeoutError:
            await self.kill()
            raise AssertionError(f"The bot was still running after {timeout} s:\n{self.log}") from None

    async def run(self):
        """Run a command that ends by itself, and return its exit code."""
        await self.start(wait=False)
        return await self.exited()

    async def stop(self, timeout=20):
        self.signal(signal.SIGTERM)
        return await self.exited(timeout)

    async def kill(self):
        self.signal(signal.SIGKILL)
        return await self.process.wait()

    async def restart(self):
        await self.kill()
        return await self.start()

    def signal(self, number):
        if self.running:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
