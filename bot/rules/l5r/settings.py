"""The house rules that a table can set."""

from bot.rules.settings import Setting

SETTINGS = (
    Setting("fire-called-shot", "Called Shots are allowed in Fire Stance.", "off"),
    Setting(
        "raise-cap",
        "What caps called Raises: the Void Ring, nothing, or a number.",
        "void",
        "number",
        ("void", "off"),
        1,
        99,
        (("on", "void"), ("true", "void"), ("none", "off"), ("false", "off")),
    ),
    Setting(
        "wound-multiplier",
        "Each wound rank after Healthy holds Earth times this.",
        "2",
        "number",
        low=2,
        high=5,
    ),
    Setting(
        "earth-complex",
        "How long a Complex Action takes in Earth Stance.",
        "two-turns",
        "choice",
        ("two-turns", "one-turn"),
    ),
    Setting(
        "assist",
        "Whether Assist adds a flat number or that many rolled dice.",
        "flat",
        "choice",
        ("flat", "dice"),
    ),
    Setting("disarm-raises", "The Raises that Disarm costs.", "1", "number", high=10),
    Setting("feint-raises", "The Raises that Feint costs.", "2", "number", high=10),
    Setting(
        "free-attacks", "How many attacks a turn may be Free Actions.", "1", "number", ("unlimited",), high=20
    ),
    Setting("parry-on-miss", "Parry protects even when its attack misses.", "off"),
    Setting("auto-next", "A turn passes by itself once no Simple Action is left.", "on"),
)
