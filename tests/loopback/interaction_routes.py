"""The REST routes that answer an interaction. They ignore the bot's permissions, as Discord's do."""

from tests.loopback.message_routes import compose, revise
from tests.loopback.model import EPHEMERAL, LOADING, ApiError
from tests.loopback.payloads import message_json
from tests.loopback.people import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT

REPLY, THINK, ACKNOWLEDGE, UPDATE, SUGGEST, MODAL = 4, 5, 6, 7, 8, 9
RESPONSES = {
    COMMAND: {REPLY, THINK, MODAL},
    COMPONENT: {REPLY, THINK, ACKNOWLEDGE, UPDATE, MODAL},
    AUTOCOMPLETE: {SUGGEST},
    MODAL_SUBMIT: {REPLY, THINK, ACKNOWLEDGE, UPDATE},
}
TOKEN_SECONDS = 15 * 60


def callback(discord, request, token):
    interaction, kind = discord.interactions.get(token), request.body["type"]
    if interaction is None or interaction.missed_deadline:
        raise ApiError(404, 10062, "Unknown interaction")
    if interaction.response_type is not None:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    if kind not in RESPONSES[interaction.kind] or (kind == UPDATE and not interaction.source):
        raise ApiError(400, 50035, f"Invalid Form Body: response type {kind} does not fit the interaction")
    respond(discord, interaction, kind, request.body.get("data") or {}, request.files)
    interaction.response_type, interaction.latency = kind, interaction.age
    if kind != THINK:
        interaction.answered.set()
    return callback_json(interaction) if request.query.get("with_response") in ("1", "true") else None


def respond(discord, interaction, kind, data, files):
    if kind == REPLY:
        interaction.original = post(discord, interaction, data, files)
    elif kind == THINK:
        interaction.original = post(discord, interaction, {"flags": data.get("flags", 0) | LOADING}, {})
    elif kind == UPDATE:
        interaction.original = revise(discord, existing(interaction.source), data, files)
    elif kind == ACKNOWLEDGE:
        interaction.original = interaction.source
    elif kind == SUGGEST:
        interaction.choices = data.get("choices", [])
    else:
        interaction.modal = data


def callback_json(interaction):
    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.response_type}
    if message := interaction.original:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
        if interaction.response_type != ACKNOWLEDGE:
            resource["message"] = message_json(message)
    return {"interaction": summary, "resource": resource}


def post(discord, interaction, body, files):
    if interaction.channel.id not in discord.channels:
        raise ApiError(404, 10003, "Unknown Channel")
    reader = interaction.user if (body.get("flags") or 0) & EPHEMERAL else None
    message = compose(discord, interaction.channel, body, files, only_for=reader, interaction=interaction)
    return discord.post(message)


def existing(message):
    if message is None or message.deleted:
        raise ApiError(404, 10008, "Unknown Message")
    return message


def find_interaction(discord, token):
    interaction = discord.interactions.get(token)
    if interaction is None or interaction.response_type is None:
        raise ApiError(404, 10015, "Unknown Webhook")
    if interaction.age > TOKEN_SECONDS:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    return interaction


def follow_up(discord, request, token):
    interaction = find_interaction(discord, token)
    original = interaction.original
    if original and original.loading and not original.deleted:
        # The first follow-up fills in "thinking…": it pings nobody, and is as private as the defer was.
        message = revise(discord, original, request.body, request.files)
    else:
        message = post(discord, interaction, request.body, request.files)
        interaction.followups.append(message)
    interaction.answered.set()
    return message_json(message)


def own_message(discord, request, token, which):
    """Read, edit or delete the response or a follow-up."""
    interaction = find_interaction(discord, token)
    known = {str(message.id): message for message in interaction.messages}
    message = existing(interaction.original if which == "@original" else known.get(which))
    if request.method == "GET":
        return message_json(message)
    if request.method == "PATCH":
        revise(discord, message, request.body, request.files)
    else:
        discord.delete(message)
    interaction.answered.set()
    return None if message.deleted else message_json(message)


OWN_MESSAGE = r"/webhooks/\d+/([^/]+)/messages/(@original|\d+)"
ROUTES = [
    ("POST", r"/interactions/\d+/([^/]+)/callback", callback),
    ("POST", r"/webhooks/\d+/([^/]+)", follow_up),
    *((method, OWN_MESSAGE, own_message) for method in ("GET", "PATCH", "DELETE")),
]
