"""Each limit passes at its edge and fails one past it."""

import pytest

from tests.loopback.limits import check_request
from tests.loopback.schema import OPENAPI


def send(**body):
    return "POST", "/channels/1/messages", {"allowed_mentions": {"parse": []}, **body}


def embed(**parts):
    return send(embeds=[parts])


def rows(*groups):
    return send(components=[{"type": 1, "components": group} for group in groups])


def button(custom_id="b", label="Go"):
    return {"type": 2, "style": 1, "custom_id": str(custom_id), "label": label}


def menu(size):
    return {"type": 3, "custom_id": "m", "options": [{"label": "a", "value": str(n)} for n in range(size)]}


def respond(kind, **data):
    return "POST", "/interactions/1/token/callback", {"type": kind, "data": data}


def modal(size, title="Form"):
    boxes = [{"type": 4, "style": 1, "custom_id": str(n), "label": "Pool"} for n in range(size)]
    return respond(9, title=title, custom_id="f", components=[{"type": 1, "components": [b]} for b in boxes])


def register(*commands):
    return "PUT", "/applications/1/commands", list(commands)


def command(*options, name="a", description="d"):
    return {"name": name, "description": description, "options": list(options)}


def option(name="o", **more):
    return {"type": 3, "name": name, "description": "d", **more}


def command_of(characters):
    choices = [{"name": "n" * 100, "value": f"{n:0100}"} for n in range(20)]
    rest = {"name": "n" * 100, "value": "v" * (characters - 7906)}
    return command(option("x", choices=choices), option("y", choices=[*choices[1:], rest]))


EDGES = {
    "content": (2000, lambda n: send(content="x" * n)),
    "nonce": (25, lambda n: send(content="x", nonce="n" * n)),
    "embeds": (10, lambda n: send(embeds=[{"title": "t"}] * n)),
    "all embeds": (6000, lambda n: send(embeds=[{"description": "x" * k} for k in (3000, n - 3000)])),
    "embed title": (256, lambda n: embed(title="x" * n)),
    "embed description": (4096, lambda n: embed(description="x" * n)),
    "embed fields": (25, lambda n: embed(fields=[{"name": "n", "value": "v"}] * n)),
    "field name": (256, lambda n: embed(fields=[{"name": "n" * n, "value": "v"}])),
    "field value": (1024, lambda n: embed(fields=[{"name": "n", "value": "v" * n}])),
    "embed footer": (2048, lambda n: embed(footer={"text": "x" * n})),
    "component rows": (5, lambda n: rows(*([button(k)] for k in range(n)))),
    "in a row": (5, lambda n: rows([button(k) for k in range(n)])),
    "button label": (80, lambda n: rows([button(label="x" * n)])),
    "custom_id has": (100, lambda n: rows([button("x" * n)])),
    "is used": (1, lambda n: rows(*[[button()]] * n)),
    "select options": (25, lambda n: rows([menu(n)])),
    "modal components": (5, modal),
    "modal title": (45, lambda n: modal(1, "t" * n)),
    "autocomplete entries": (25, lambda n: respond(8, choices=[{"name": "n", "value": "v"}] * n)),
    "autocomplete name": (100, lambda n: respond(8, choices=[{"name": "n" * n, "value": "v"}])),
    "101 commands": (100, lambda n: register(*(command(name=f"c{k}") for k in range(n)))),
    "a name is": (32, lambda n: register(command(name="a" * n))),
    "/a description": (100, lambda n: register(command(description="d" * n))),
    "options of": (25, lambda n: register(command(*(option(f"o{k}") for k in range(n))))),
    "in all": (8000, lambda n: register(command_of(n))),
}
FAULTS = [
    ("is empty", send(content=" ")),
    ("allowed_mentions", ("PATCH", "http://127.0.0.1/api/v10/channels/1/messages/2", {"content": "x"})),
    ("allowed_mentions", ("POST", "/webhooks/1/token?wait=1", {"content": "x"})),
    ("allowed_mentions", respond(4, content="x")),
    ("share a row", rows([button(), menu(1)])),
    ("lower-case", register(command(option("Target")))),
    ("come first", register(command(option("x"), option("y", required=True)))),
    ("2 times", register(command(), command())),
    ("mixes", register(command(option("x"), option("y", type=1)))),
]


@pytest.mark.parametrize("words", EDGES)
def test_a_limit_is_exact(words):
    most, build = EDGES[words]
    assert check_request(*build(most)) == []
    assert words in check_request(*build(most + 1))[0]


@pytest.mark.parametrize(("words", "sent"), FAULTS)
def test_a_fault_is_named(words, sent):
    assert words in check_request(*sent)[0]


@pytest.mark.skipif(not OPENAPI.exists(), reason="Discord's OpenAPI description is absent")
def test_the_schema_catches_a_wrong_type_and_takes_integer_ids():
    assert "schema" in check_request(*embed(title="t", color="red"))[0]
    assert check_request(*send(content="x", message_reference={"message_id": 5})) == []
