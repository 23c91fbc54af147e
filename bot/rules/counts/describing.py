"""Orders in words."""

from bot.rules.counts.maneuvers import MANEUVERS
from bot.rules.counts.state import CountsScene, Order, Routine
from bot.text import counted, signed, titled


def describe(scene: CountsScene, order: Order) -> str:
    target = scene.find(order.target) or "nobody"
    what = {
        "attack": f"{order.weapon} attack on {target}",
        "nerve": f"nerve {order.method} on {target}",
        "hold": f"hold on {target}",
        "skill": titled(order.skill),
        "trance": f"{titled(order.skill.partition('.')[2] or 'battle')} Trance",
        "draw": f"draw {order.weapon}",
        "pickup": f"pick up {order.weapon}",
        "wait": f"wait {counted(order.counts, 'count')}",
    }.get(order.kind, f"{order.kind} ({order.weapon})")
    details = extras(order)
    return f"{what} ({', '.join(details)})" if details else what


def extras(order: Order) -> list[str]:
    parts = [MANEUVERS[name].title for name in order.maneuvers]
    if order.called and order.kind != "nerve":
        parts.append(f"called {order.called}")
    numbers = {
        "Ki": order.ki,
        "Ki damage": order.ki_damage,
        "Set-up": order.setup,
        "pull": order.pull,
        "steps": order.steps,
    }
    parts += [f"{label} {value}" for label, value in numbers.items() if value]
    return parts + ["limb"] * order.limb + ([f"typed mod {signed(order.mod)}"] if order.mod else [])


def describe_routine(scene: CountsScene, routine: Routine) -> str:
    first, *rest = parts = [describe(scene, order) for order in routine.orders]
    if routine.together:
        text = f"Florentine, {first} with {rest[0]}"
    elif len(set(rest)) == 1 and (len(rest) > 1 or rest[0] == first):
        text = f"{first}, then {len(rest)} instant" + f": {rest[0]}" * (rest[0] != first)
    else:
        text = ", then ".join(parts[:6]) + (f" and {len(parts) - 6} more" if len(parts) > 6 else "")
    return text + ", in a loop" * bool(routine.loop) + ", repeating" * routine.repeat
