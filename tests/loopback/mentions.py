"""Whom a new message notifies."""

import re

from tests.loopback.model import SILENT

UNRESTRICTED = {"parse": ["users", "roles", "everyone"], "replied_user": True}


def pinged_by(message, allowed=None):
    """Only the content pings, never an embed. `allowed` is the request's allowed_mentions."""
    if message.flags & SILENT or not ("@" in message.content or message.reply_to):
        return []
    allowed = UNRESTRICTED if allowed is None else allowed
    channel = message.channel
    members = channel.server.members if channel.server else {channel.recipient: []}
    users = mentioned(message, r"<@!?(\d+)>", "users", allowed)
    roles = mentioned(message, r"<@&(\d+)>", "roles", allowed)
    everyone = "everyone" in allowed.get("parse", []) and re.search("@(everyone|here)", message.content)
    if message.reply_to and allowed.get("replied_user"):
        users.add(message.reply_to.author.id)
    return [
        user
        for user, held in members.items()
        if user is not message.author
        and message.only_for in (None, user)
        and (everyone or user.id in users or any(role.id in roles for role in held))
    ]


def mentioned(message, pattern, kind, allowed):
    ids = set(map(int, re.findall(pattern, message.content)))
    return ids if kind in allowed.get("parse", []) else ids & set(map(int, allowed.get(kind, [])))
