"""Asking a running bot's health endpoint, so that a container needs no curl."""

from contextlib import closing
from http.client import HTTPConnection, HTTPException

PATIENCE = 5.0
_OWN_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ask_health(host: str, port: int) -> tuple[bool, str]:
    """Whether the bot is well, and one line that says so."""
    host = _OWN_ADDRESS.get(host, host)
    try:
        with closing(HTTPConnection(host, port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/health")
            response = connection.getresponse()
            said = " ".join(response.read(500).decode(errors="replace").split())
    except (OSError, HTTPException, UnicodeError) as error:
        return False, f"no answer from {host} port {port}: {error}"
    return response.status == 200, said or response.reason
