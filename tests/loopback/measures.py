"""The two measures that Discord's limits are made of: how long, and how many."""


def length(name, text, most, least=0):
    size = 0 if text is None else len(str(text))
    if not least <= size <= most:
        yield f"{name} has {size} characters ({least} to {most} allowed)"


def number(name, items, most, least=0):
    size = len(items or [])
    if not least <= size <= most:
        yield f"{size} {name} ({least} to {most} allowed)"
