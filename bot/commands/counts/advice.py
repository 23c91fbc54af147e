"""`/odds attack` and `/advise`. A player's figures rest only on what that player may know."""

import asyncio
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.commands.args import Args
from bot.commands.context import Context
from bot.commands.counts import options, orders
from bot.commands.counts.rolls import roller
from bot.commands.names import default_target, fighter_option
from bot.commands.spec import Command
from bot.offers import Field, Form, Offer
from bot.refusal import Fix, Refusal
from bot.replies.cards import Card
from bot.rules.counts import legality, skills
from bot.rules.counts.action import Action
from bot.rules.counts.chance import spell_mods
from bot.rules.counts.describing import describe_routine, extras
from bot.rules.counts.state import CountsFighter, CountsScene, CountsSheet, Order, Routine
from bot.rules.fight import TURN
from bot.rules.scene import Scene
from bot.text import bold, code, percent

if TYPE_CHECKING:
    from bot.rules.counts.forecast import Forecast

ADVISED = 5
# The most instant attacks that the advisor tries.
ADVISED_INSTANTS = 3
_DEF_FORM = Form("The target's DEF", (Field("def", "The DEF to reckon with", "20"),))


def _knows(ctx: Context, target: CountsFighter) -> bool:
    return ctx.controls(target) or not target.npc or ctx.scene.rules.word("npc-numbers") == "shown"


def _as_known(ctx: Context, args: Args, target: CountsFighter, *, needs_def: bool = True) -> CountsFighter:
    """The target as the speaker knows it. An NPC's standing order is an intention, so never known."""
    if _knows(ctx, target):
        secret_orders = target.npc and not ctx.controls(target)
        return replace(target, sheet=replace(target.sheet, defend=""), plan=None) if secret_orders else target
    guess = args.number("def") if "def" in args else target.seen_def
    if guess is None and needs_def:
        fixes = [Fix("Give a DEF", {"def": None}, form=_DEF_FORM)] if args.command.name == "advise" else []
        fixes = fixes or [Fix("Give a DEF", line=f"odds {args.line({'target': target.ref})}", form=_DEF_FORM)]
        hint = f"Give your guess, as in {code('def:20')}, or strike once and see."
        raise Refusal(f"You have not seen {target}'s DEF.", hint=hint, fixes=fixes)
    return CountsFighter(
        id=target.id, name=target.name, side="", sheet=CountsSheet(numbers={"def": guess or 0})
    )


def _assumed(ctx: Context, target: CountsFighter, known: CountsFighter) -> list[str]:
    if _knows(ctx, target):
        return []
    return [f"Reckoned with DEF {known.sheet.numbers['def']}, usual saves, and no soak, ranks or defence."]


def _show(ctx: Context, card: Card, *fighters: CountsFighter) -> None:
    if any(each.hidden or (each.npc and ctx.controls(each)) for each in fighters):
        ctx.secret_line = True
        ctx.whisper(card)
    else:
        ctx.show(card)


def _forecasts(
    scene: CountsScene, fighter: CountsFighter, routines: list[Routine], target: CountsFighter
) -> list["Forecast"]:
    from bot.rules.counts.forecast import forecast

    return [forecast(scene.rules, fighter, each, {target.id: target}, scene.fight.count) for each in routines]


async def _sparring(ctx: Context, args: Args) -> tuple[CountsScene, CountsFighter, Routine]:
    """With no fight, the speaker's sheet strikes at a blank target."""
    if "target" in args:
        raise Refusal("There is no fight here to find a target in.", hint=f"Give its {code('def:')} instead.")
    dummy = CountsFighter(id=1, name="the target", side="other", sheet=CountsSheet(), owner=ctx.user)
    ctx.actor, real = await roller(ctx, args), ctx.scene
    scene: CountsScene = Scene(replace(real.fight, fighters={0: ctx.actor, 1: dummy}), real.rules, real.dice)
    ctx.scene = scene
    try:
        return scene, dummy, orders.attack_routine(ctx, args)
    finally:
        ctx.scene = real


async def attack_odds(ctx: Context, args: Args) -> None:
    if ctx.in_fight:
        scene, routine = ctx.scene, orders.attack_routine(ctx, args)
        target = scene.fight.fighters[routine.orders[0].target]
    else:
        scene, target, routine = await _sparring(ctx, args)
    actor, disarm = ctx.actor, "disarm" in routine.orders[0].maneuvers
    if not args.flag("force"):
        legality.check_routine(scene, actor, routine)
    known = _as_known(ctx, args, target, needs_def=not disarm)
    (odds,) = await asyncio.to_thread(_forecasts, scene, actor, [routine], known)
    first = odds.blows[0]
    lines = [f"The feint works {percent(odds.feint)} of the time"] if odds.feint is not None else []
    lines += [f"Instant attack {at}: {percent(each.lands)}" for at, each in enumerate(odds.blows[1:], 1)]
    if disarm:
        lines.append(f"The weapon is lost {percent(first.effect)} of the time")
    else:
        lines.append(f"Critical {percent(first.critical)} · {odds.wounds:.1f} wounds on average")
        if ctx.in_fight and _knows(ctx, target):
            lines.append(f"Out from wounds alone: {percent(odds.drops)}")
    lines.append(f"{odds.counts:.1f} counts to land · {odds.per_count:.2f} wounds a count")
    lines += [spell_mods(first.chance), *_assumed(ctx, target, known)]
    title = f"{percent(first.lands)} to hit: {describe_routine(scene, routine)}"
    _show(ctx, Card(title, tuple(lines)), actor, *[target] * ctx.in_fight)


def _candidates(scene: CountsScene, fighter: CountsFighter, plain: Order) -> Iterator[Routine]:
    """Quickstrike never costs anything, so whoever has a rank always uses it."""
    for weapon in skills.in_hand(fighter) or (plain.weapon,):
        action = Action(scene.rules, fighter, replace(plain, weapon=weapon))
        quick = ("quickstrike",) * bool(action.support("quickstrike"))
        instants = range(max(min(legality.instant_limit(action) - 1, ADVISED_INSTANTS), 0) + 1)
        setups = {0, 2, 4, skills.rank(fighter.sheet, "set-up"), legality.setup_limit(fighter)}
        men = min(skills.men_left(fighter.sheet), 999) * bool(skills.rank(fighter.sheet, "ki-focus"))
        for heavy, feint, wild in product(
            ("", "lunge", "great-blow", "bash"), ("", "feint"), ("", "desperate")
        ):
            order = replace(action.order, maneuvers=(*filter(None, (heavy, feint, wild)), *quick))
            yield from (Routine((order,) * (1 + more)) for more in instants if not (more and feint))
            variants = [replace(order, setup=min(counts, 999)) for counts in sorted(setups) if counts]
            variants += [replace(order, ki=men), replace(order, ki_damage=men)] if men else []
            yield from (Routine((each,)) for each in (*variants, replace(order, called="torso")))
        yield Routine((action.order, action.order), together=True)


def _legal(scene: CountsScene, fighter: CountsFighter, routine: Routine) -> bool:
    try:
        legality.check_routine(Scene(scene.fight, scene.rules, scene.dice), fighter, routine)
    except Refusal:
        return False
    return True


def _ranked(
    scene: CountsScene, fighter: CountsFighter, plain: Order, target: CountsFighter
) -> list[tuple[Routine, "Forecast"]]:
    """The best form of each set of maneuvers, best first, and the plain attack to compare with."""
    routines = [each for each in _candidates(scene, fighter, plain) if _legal(scene, fighter, each)]
    weighed = list(zip(routines, _forecasts(scene, fighter, routines, target), strict=True))
    best: dict[object, tuple[Routine, Forecast]] = {}
    for routine, odds in sorted(weighed, key=lambda pair: -round(pair[1].per_count, 9)):
        best.setdefault(
            (routine.orders[0].weapon, routine.orders[0].maneuvers, routine.together), (routine, odds)
        )
    top = list(best.values())[:ADVISED]
    return top if any(pair[0] == routines[0] for pair in top) else [*top, weighed[0]]


def _label(fighter: CountsFighter, routine: Routine) -> str:
    order, more = routine.orders[0], len(routine.orders) - 1
    parts = extras(order) + [("Florentine" if routine.together else f"{more} instant")] * bool(more)
    parts += [order.weapon] * (len(skills.in_hand(fighter)) > 1)
    return ", ".join(parts) or "Plain attack"


def _line(fighter: CountsFighter, target: CountsFighter, routine: Routine) -> str:
    order = routine.orders[0]
    values = {
        "maneuver": ",".join(order.maneuvers),
        "called": order.called,
        "ki": order.ki,
        "ki-damage": order.ki_damage,
        "setup": order.setup,
        "instant": 0 if routine.together else len(routine.orders) - 1,
    }
    words = [f"{key}:{value}" for key, value in values.items() if value]
    attack = " ".join(("attack", f"target:{target.ref}", f"weapon:{order.weapon}", *words))
    line = f'declare florentine first:"{attack}" second:"{attack}"' if routine.together else attack
    return f"{line} as:{fighter.ref}"


async def advise(ctx: Context, args: Args) -> None:
    scene, actor = ctx.scene, ctx.actor
    if not scene.rules.on("advisor") and not ctx.is_gm:
        raise Refusal("The GM has switched the advisor off.")
    if len(scene.acting) > 1:
        raise Refusal("Ask for advice for one fighter at a time.", word="as")
    target = fighter_option(ctx, args, "target") or default_target(ctx, actor)
    if target.id == actor.id or skills.is_down(scene.rules, target):
        raise Refusal(f"{target} is no target for {actor}.")
    plain = Order("attack", target.id, orders.read_weapon(ctx, actor, ""), defense=args.number("def"))
    legality.check_routine(scene, actor, Routine((plain,)))
    known = _as_known(ctx, args, target)
    lines, offers = [], []
    for place, (routine, odds) in enumerate(await asyncio.to_thread(_ranked, scene, actor, plain, known), 1):
        label, time = f"{place}. {_label(actor, routine)}", odds.counts + odds.recovery
        figures = f"{percent(odds.blows[0].lands)} to hit, {odds.wounds:.1f} wounds in {time:.1f} counts"
        lines += [f"{bold(label)}: {odds.per_count:.2f} a count", figures]
        offers.append(
            Offer(
                label, _line(actor, target, routine), "fighter", fighter=actor.id, moment=TURN, once="advice"
            )
        )
    offers.append(Offer("Everything else", f"menu page:other as:{actor.ref}", "fighter", fighter=actor.id))
    lines += [
        *_assumed(ctx, target, known),
        "Also legal: Disarm, a hold, a nerve strike, a trance, a skill, waiting.",
    ]
    title = f"{actor} against {target}: wounds a count"
    _show(ctx, Card(title, tuple(lines), offers=tuple(offers), quiet=True), actor, target)


COMMANDS = (
    Command(
        "advise",
        "Rank your options by expected damage per count",
        advise,
        (options.TARGET, options.DEF),
        ("/advise def:20",),
        topic="turn",
        needs="begun",
        acts="own",
    ),
)
