"""`/attack`: from the typed line to an order, with or without a fight."""

from dataclasses import replace

from bot.commands.args import Args
from bot.commands.characters import chosen_character
from bot.commands.context import Context
from bot.commands.l5r import options
from bot.commands.l5r.loose import KEY, loose_fighter
from bot.commands.names import default_target, fighter_option, find_actors, pinned, visible
from bot.commands.spec import Command, Option, Takes
from bot.offers import Field, Form
from bot.refusal import Fix, Refusal, choose
from bot.rules.l5r.attack import attack
from bot.rules.l5r.equipment import known_weapon
from bot.rules.l5r.gear import ARROWS
from bot.rules.l5r.maneuvers import PARTS, SYNONYMS, TYPED, part_cost
from bot.rules.l5r.orders import Order
from bot.rules.l5r.stances import choose_stance
from bot.rules.l5r.state import L5RFighter
from bot.text import code, counted, keyed
from bot.values import read_number
from grammar import parse_line

_GM_NUMBERS = ("pool", "tn", "damage", "bypass")
# With no others than these, `/attack` goes on with the attack that was committed in Earth.
_ROLL_TIME = (
    "as",
    "stance",
    "force",
    "void",
    "void-skill",
    "void-damage",
    "center",
    "mod",
    "free",
    "emphasis",
)


def read_maneuvers(ctx: Context, args: Args) -> dict[str, int | None]:
    maneuvers: dict[str, int | None] = {}
    for word in args.words("maneuver"):
        typed, _, raises = word.replace(":", "=").partition("=")
        if SYNONYMS.get(keyed(typed), keyed(typed)) in ("called", "grapple", "assist", "guard"):
            how = code("called:head" if keyed(typed).startswith("called") else f"/{keyed(typed)}")
            raise Refusal(f"That one is asked for as {how}.", word=typed)
        ctx.catalog.check_word("maneuver", typed, KEY)
        name = choose("a maneuver", typed, TYPED, SYNONYMS)
        if name in maneuvers:
            raise Refusal(f"{code(name)} is given twice.", word=typed)
        maneuvers[name] = read_number(name, raises, 0, 99) if raises else None
    return maneuvers


def read_order(ctx: Context, args: Args, fighter: L5RFighter, *, sheetless: bool = False) -> Order:
    return Order(
        raises=args.number("raises"),
        maneuvers=read_maneuvers(ctx, args),
        called=keyed(args.text("called")),
        weapon=known_weapon(fighter.sheet, args.text("weapon")) if "weapon" in args else "",
        arrow=args.text("arrow"),
        off_hand=args.flag("off-hand"),
        thrown=args.flag("thrown"),
        charge=args.flag("charge"),
        free=args.number("free") or 0,
        boosts=options.boosts(args),
        void_damage=args.flag("void-damage"),
        pool=args.pool("pool"),
        tn=args.number("tn"),
        damage=args.pool("damage"),
        bypass=args.number("bypass") or 0,
        allowed=args.flag("allow"),
        sheetless=sheetless,
    )


def _actor_if_any(ctx: Context, args: Args) -> L5RFighter | None:
    try:
        return find_actors(ctx, args)[0] if ctx.in_fight else None
    except Refusal:
        if "as" in args:
            raise
        return None


async def _numbers_form(ctx: Context, args: Args) -> Form | None:
    """What an attack outside a fight still has to be told."""
    sheetless = ctx.in_fight or await chosen_character(ctx, KEY) is None
    boxes = [Field("pool", "Your attack pool, before stance", "7k3")] * (sheetless and "pool" not in args)
    boxes += [Field("tn", "The target's Armor TN, before Raises", "20")] * ("tn" not in args)
    if not boxes:
        return None
    boxes += [Field("damage", "Your damage pool, Strength included", "6k2", required=False)] * (
        sheetless and "damage" not in args
    )
    return Form("The attack's numbers", tuple(boxes))


async def refuse_fire_called_shot(ctx: Context, args: Args) -> None:
    """Comes before every other check: it is the line that newcomers try first."""
    if (
        "called" not in args
        or ctx.scene.rules.on("fire-called-shot")
        or args.flag("allow")
        or args.flag("force")
    ):
        return
    actor = ctx.actor = _actor_if_any(ctx, args)
    if args.text("stance", actor.stance if actor else "") != "fire":
        return
    part, cost = keyed(args.text("called")).replace("-", " "), part_cost(args.text("called"))
    if actor is not None and "target" in args:
        fighter_option(ctx, args, "target")
    form = None if actor else await _numbers_form(ctx, args)
    raises = args.number("raises")
    on_damage: dict[str, str | None] = {"called": None, "raises": str(cost if raises is None else raises)}
    if raises is None and "maneuver" in args:
        on_damage = {"called": None, "maneuver": f"{args.text('maneuver')},damage={cost}"}
    fixes = [
        Fix(f"{part.capitalize()} shot in Water", {"stance": "water"}, form=form),
        Fix(f"Fire, {counted(cost if raises is None else raises, 'Raise')} on damage", on_damage, form=form),
        Fix(
            "Allow it once (GM)" if ctx.in_fight else "Allow it once",
            {"allow": "true"},
            gm=actor is not None,
            form=form,
        ),
    ]
    raise Refusal(
        "A Called Shot cannot be made in Fire Stance: Fire trades aim for fury.",
        hint="Nothing was rolled or spent. A table can permit it for good with "
        f"{code('/rules set fire-called-shot on')}.",
        fixes=fixes[1:] if actor and actor.turn.acted and actor.stance == "fire" else fixes,
    )


def unseated(ctx: Context, args: Args) -> bool:
    """Someone with no fighter may still roll an attack from typed numbers; it touches nobody."""
    return "pool" in args and "tn" in args and "target" not in args and _actor_if_any(ctx, args) is None


def find_target(ctx: Context, args: Args, fighter: L5RFighter) -> L5RFighter | None:
    """None where a typed TN stands for something that the fight does not track."""
    foes = [each for each in visible(ctx) if each.side != fighter.side and not each.hidden]
    if "target" not in args and "tn" in args and not foes:
        return None
    target: L5RFighter = fighter_option(ctx, args, "target") or default_target(ctx, fighter)
    return target


def resumed(ctx: Context, args: Args, fighter: L5RFighter) -> Args:
    task = fighter.task
    if task is None or not task.key.startswith("attack/") or args.values.keys() - set(_ROLL_TIME):
        return args
    begun = ctx.catalog.bind(parse_line(task.line)[0], KEY, fixed=True)
    return replace(args, values={**begun.values, **args.values}, typed={**begun.typed, **args.typed})


async def _untracked(ctx: Context, args: Args) -> None:
    if "target" in args:
        raise Refusal(
            "There is no fight in this channel, so there is nobody to target.",
            hint=f"Give the number instead: {code('/attack tn:20')}.",
            word=args.text("target"),
        )
    if (form := await _numbers_form(ctx, args)) is not None:
        needed = " and ".join(code(box.key + ":") for box in form.fields if box.required)
        raise Refusal(
            f"Outside a fight, an attack needs {needed}.",
            hint=f"For example: {code('/attack pool:7k3 tn:20 damage:6k2')}",
            fixes=[Fix("Enter the numbers", form=form)],
        )
    async with loose_fighter(ctx, sheetless="pool" in args) as fighter:
        fighter = choose_stance(ctx.scene, fighter, args.text("stance", "water"))
        attack(ctx.scene, fighter, None, read_order(ctx, args, fighter, sheetless="pool" in args))


async def attack_command(ctx: Context, args: Args) -> None:
    if ctx.actor is None:
        await _untracked(ctx, args)
        return
    read_maneuvers(ctx, args)
    fighter = options.on_turn(ctx, args)
    typed, args = args, resumed(ctx, args, fighter)
    target = find_target(ctx, args, fighter)
    for name in (*(_GM_NUMBERS if target else ()), "allow"):
        if (
            name in typed
            and not ctx.is_gm
            and not (fighter.task and typed.statement.source == fighter.task.line)
        ):
            raise Refusal(
                f"In a fight, only the GM may give {code(name)}.",
                hint=f"A player can use {code('mod:')} or {code('free:')}, which the card shows.",
                word=name,
            )
    again = {
        **pinned(ctx, args),
        "as": fighter.ref,
        "target": target.ref if target else None,
        "stance": None,
        "anew": None,
        "force": None,
    }
    attack(
        ctx.scene, fighter, target, read_order(ctx, args, fighter), args.line(again), anew=args.flag("anew")
    )


def _flag(name: str, text: str) -> Option:
    return Option(name, text, Takes.FLAG, slash=False)


ATTACK = Command(
    "attack",
    "Attack: the roll, damage and all that follows, in one line",
    attack_command,
    (
        replace(options.TARGET, help="Who; left out, your last target or the only foe"),
        options.RAISES,
        options.STANCE,
        Option("called", "The part that a Called Shot aims for", suggest=lambda ctx: PARTS),
        Option(
            "maneuver",
            "Maneuvers, with commas; parry=3 puts three Raises on one",
            many=True,
            aliases=("m", "maneuvers"),
            suggest=lambda ctx: TYPED,
        ),
        replace(options.WEAPON, help="The weapon, if not the one in hand"),
        *options.BOOSTS,
        Option("pool", "The attack pool, with no sheet; in a fight, the GM's", Takes.POOL),
        Option("tn", "The TN before Raises, with no fight; in one, the GM's", Takes.NUMBER, low=-999),
        Option("damage", "The damage pool, with no sheet; in a fight, the GM's", Takes.POOL),
        Option(
            "free",
            "Free Raises from something that the bot does not track",
            Takes.NUMBER,
            high=99,
            slash=False,
        ),
        Option("arrow", "The arrow, if not the sheet's", Takes.CHOICE, choices=tuple(ARROWS), slash=False),
        Option("bypass", "GM: this much of the target's Reduction does not count", Takes.NUMBER, slash=False),
        _flag("off-hand", "Strike with the weapon in the off hand"),
        _flag("thrown", "Throw the weapon"),
        _flag("charge", "Charge with a lance, mounted"),
        _flag("void-damage", "Spend a Void Point on a katana's damage, if it hits"),
        _flag("allow", "GM: permit a Called Shot in Fire, this once"),
        options.EMPHASIS,
        options.ANEW,
    ),
    (
        "/attack",
        "/attack Ronin raises:2 stance:fire",
        "/attack called:arm maneuver:light",
        "/attack maneuver:parry=3,damage=1 void",
    ),
    ("atk",),
    topic="turn",
    acts="own",
    first=refuse_fire_called_shot,
    unseated=unseated,
)
