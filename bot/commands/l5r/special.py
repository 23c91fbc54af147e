"""Void Points, spells, grappling and duels, and the GM's verdicts."""

from dataclasses import replace

from bot.commands.args import Args
from bot.commands.context import Context
from bot.commands.l5r import options
from bot.commands.l5r.attacking import read_order
from bot.commands.l5r.loose import loose_fighter
from bot.commands.l5r.options import TARGET, on_turn
from bot.commands.l5r.turn import action, ally_option
from bot.commands.names import default_target, fighter_option, find_fighters, pinned
from bot.commands.spec import Command, Option, Takes
from bot.dice import Pool
from bot.offers import Offer
from bot.refusal import Refusal
from bot.replies.cards import Card
from bot.rules.effects import apply, inflict
from bot.rules.fight import Effect
from bot.rules.l5r import duel, grapple, order, void_uses
from bot.rules.l5r.attack import attack
from bot.rules.l5r.damage import Damage, roll_damage
from bot.rules.l5r.defence import reduction
from bot.rules.l5r.gear import UNARMED
from bot.rules.l5r.skills import ALL_RINGS
from bot.rules.l5r.spells import Spell, cast
from bot.rules.l5r.state import L5RFighter
from bot.rules.l5r.tally import Tally
from bot.rules.l5r.ties import let_fall
from bot.rules.l5r.turns import require_turn
from bot.rules.l5r.void import require_point
from bot.rules.l5r.wounds import take_hit
from bot.text import code, counted, keyed, shorten
from bot.values import spell_pool

# What a Called Shot's penalty is; the GM can put any other in its place with /effect.
MAIMED = Pool(-1, 0)


def void(ctx: Context, args: Args) -> None:
    scene, fighter, use = ctx.scene, ctx.actor, args.text("use")
    if use != "swap":
        {
            "wounds": void_uses.soften,
            "armor": void_uses.raise_armor,
            "initiative": void_uses.raise_initiative,
        }[use](scene, fighter)
        return
    ally = ally_option(ctx, args, fighter)
    if ctx.controls(ally) or ctx.approved or ally.side != fighter.side:
        void_uses.swap_initiative(scene, fighter, ally)
        return
    require_point(scene, fighter)
    line = f"void swap target:{ally.ref} as:{fighter.ref}"
    agree = Offer(
        "Agree to swap",
        line,
        "fighter",
        fighter=ally.id,
        in_fight=True,
        once="swap",
        run_as=ctx.user,
        style="main",
    )
    ctx.show(
        Card(
            f"{fighter} offers to swap Initiative with {ally}",
            offers=(agree,),
            pings=(ally.owner or ctx.fight_table.lead,),
        )
    )


def _hurt(ctx: Context, source: L5RFighter, target: L5RFighter, pool: Pool, bypass: int = 0) -> None:
    scene = ctx.scene
    scene.paragraph(target)
    wounds = roll_damage(
        scene,
        source,
        target,
        Damage(Tally().add("Typed", pool, "base"), reduction(target).add("bypass", -bypass)),
    )
    scene.headline(f"{target} takes {counted(wounds, 'Wound')}{take_hit(scene, target, wounds)}")


def harm(ctx: Context, args: Args) -> None:
    for target in find_fighters(ctx, args.words("target")):
        _hurt(ctx, target, target, args.pool("dice") or Pool(1, 1), args.number("bypass") or 0)


async def cast_command(ctx: Context, args: Args) -> None:
    targets = find_fighters(ctx, args.words("target"))
    damage = args.pool("damage")
    if damage is not None and not targets:
        raise Refusal(f"A spell's damage needs a {code('target:')}.", word="damage")
    hostile = damage is not None or any(each.side != ctx.actor.side for each in targets)
    offensive = args.flag("offensive") if "offensive" in args else hostile
    spell = Spell(
        args.text("ring"),
        args.number("mastery") or 1,
        args.number("raises") or 0,
        offensive,
        shorten(args.text("name"), 60),
        options.boosts(args),
    )
    if ctx.actor is None:
        async with loose_fighter(ctx) as caster:
            cast(ctx.scene, caster, spell, "")
        return
    line = args.line({**pinned(ctx, args), "as": ctx.actor.ref, "stance": None, "anew": None, "force": None})
    if not cast(ctx.scene, on_turn(ctx, args), spell, line, anew=args.flag("anew")) or damage is None:
        return
    if ctx.is_gm:
        for target in targets:
            _hurt(ctx, ctx.actor, ctx.scene.fresh(target), damage)
    else:
        line = f"harm target:{','.join(each.ref for each in targets)} dice:{spell_pool(damage)}"
        ctx.scene.offer(Offer(f"GM: roll its {damage} damage", line, "gm", once="spell", style="main"))


def grapple_command(ctx: Context, args: Args) -> None:
    fighter = on_turn(ctx, args)
    move = args.text("move") or (keyed(args.text("target")) if fighter.grapple else "")
    if fighter.grapple is not None or move:
        if move not in grapple.MOVES:
            raise Refusal(
                f"In a grapple, choose one of {', '.join(map(code, grapple.MOVES))}.",
                word=args.text("target"),
            )
        grapple.wrestle(ctx.scene, fighter, move)
        return
    target = fighter_option(ctx, args, "target") or default_target(ctx, fighter)
    asked = read_order(ctx, args, fighter)
    line = args.line({"as": fighter.ref, "target": target.ref, "stance": None, "anew": None, "force": None})
    attack(
        ctx.scene,
        fighter,
        target,
        replace(asked, maneuvers={"grapple": None}, weapon=asked.weapon or UNARMED),
        line,
        anew=args.flag("anew"),
    )


def duel_command(ctx: Context, args: Args) -> None:
    scene = ctx.scene
    fighter = require_turn(scene, ctx.actor)
    known = scene.find(fighter.duel.other) if fighter.duel else duel.challenger(scene, fighter)
    foe = fighter_option(ctx, args, "target") or known or default_target(ctx, fighter)
    if fighter.hidden or foe.hidden:
        raise Refusal(f"A duel is fought in the open. Use {code('/fight reveal')} first.")
    duel.declare(
        scene,
        fighter,
        foe,
        void=args.flag("void"),
        raises=args.number("raises") or 0,
        first_blood=args.flag("first-blood"),
    )


def verdict(ctx: Context, args: Args) -> None:
    scene, target = ctx.scene, fighter_option(ctx, args, "target")
    ruling, part = args.text("ruling"), shorten(args.text("part", "limb"), 20)
    scene.paragraph(target)
    if ruling == "dead":
        scene.headline(f"{inflict(scene, target, 'dead')} is dead")
    elif ruling == "broken":
        weapon = keyed(args.text("part", target.weapon))
        if weapon not in (*target.hands, *target.dropped):
            raise Refusal(f"{target} has no such weapon in hand or on the ground.", word=args.text("part"))
        let_fall(scene, target, weapon, disarmed=not set(target.hands) - {weapon}, broken=True)
        scene.headline(f"{target}'s {weapon} breaks")
    elif ruling == "nothing":
        scene.headline(f"{target}'s {part} takes no lasting harm")
    else:
        state = "hurt" if ruling == "penalty" else "destroyed"
        apply(scene, target, Effect(f"{part.capitalize()} {state}", {"rolls": MAIMED}))
        scene.headline(f"{target}'s {part} is {state}")
        scene.say(f"{MAIMED.signed()} on rolls, until the GM changes or removes the effect.")


def reorder(ctx: Context, args: Args) -> None:
    if ("after" in args) == ("before" in args):
        raise Refusal(f"Give either {code('before:')} or {code('after:')}.")
    fighter = fighter_option(ctx, args, "name")
    ctx.scene.paragraph(fighter)
    order.reorder(
        ctx.scene,
        fighter,
        fighter_option(ctx, args, "after" if "after" in args else "before"),
        after="after" in args,
    )


_USE = Option(
    "use",
    "wounds: −10 from the last hit; armor: +10 TN this round; initiative: +10; swap Initiative",
    Takes.CHOICE,
    bare=True,
    required=True,
    choices=("wounds", "armor", "initiative", "swap"),
    synonyms={"armor-tn": "armor", "init": "initiative"},
)
_TARGETS = Option("target", "Who; several with commas", Takes.FIGHTERS, many=True)
_SPELL = (
    Option("ring", "The spell's element", Takes.CHOICE, bare=True, required=True, choices=ALL_RINGS),
    Option("mastery", "Its Mastery Level", Takes.NUMBER, bare=True, required=True, low=1, high=10),
    Option("name", "What it is called"),
    replace(options.RAISES, help="Raises called; each also saves a Complex Action"),
    _TARGETS,
    Option("damage", "Damage to roll on each target; a player's waits for the GM's button", Takes.POOL),
    Option("offensive", "Whether Air's penalty applies; left out, it does against a foe", Takes.FLAG),
    replace(options.VOID, word=False),
    options.MOD,
    options.CENTER,
    options.ANEW,
)
_VERDICT = (
    Option(
        "ruling",
        "What the GM decides",
        Takes.CHOICE,
        bare=True,
        required=True,
        choices=("penalty", "destroyed", "nothing", "broken", "dead"),
    ),
    replace(TARGET, required=True),
    Option("part", "The part of the body, or the weapon that breaks"),
)
_PLACES = (
    Option("name", "Who moves", Takes.FIGHTER, bare=True, required=True),
    Option("before", "To just before this fighter", Takes.FIGHTER),
    Option("after", "To just after this fighter", Takes.FIGHTER),
)
COMMANDS = (
    Command(
        "void",
        "Spend a Void Point on something other than a roll",
        void,
        (_USE, TARGET),
        ("/void armor", "/void swap Aiko"),
        topic="turn",
        needs="fight",
        acts="own",
    ),
    replace(
        action(
            "cast",
            "Cast a spell: its time, its slot and its roll",
            cast_command,
            _SPELL,
            "/cast fire 1 target:Ronin damage:2k2",
            '/cast earth 2 raises:1 name:"Stone Skin"',
        ),
        needs="server",
    ),
    action(
        "grapple",
        "Start a grapple; in control of one, hit, throw, break or pass",
        grapple_command,
        (
            TARGET,
            Option("move", "What to do, once in control", Takes.CHOICE, choices=grapple.MOVES),
            options.WEAPON,
            *options.BOOSTS,
            options.ANEW,
        ),
        "/grapple Ronin",
    ),
    Command(
        "duel",
        "Challenge to an iaijutsu duel, accept one, or go on to its next stage",
        duel_command,
        (
            TARGET,
            options.VOID,
            replace(options.RAISES, help="Raises on the Strike"),
            Option("first-blood", "A first strike that hits ends it", Takes.FLAG),
        ),
        ("/duel Ronin first-blood",),
        topic="turn",
        needs="begun",
        acts="own",
    ),
    Command(
        "harm",
        "Roll damage on fighters, less their Reduction",
        harm,
        (
            replace(_TARGETS, bare=True, required=True),
            Option("dice", "The damage pool", Takes.POOL, bare=True, required=True),
            Option("bypass", "This much Reduction does not count", Takes.NUMBER),
        ),
        ("/harm Kenji 3k2",),
        topic="gm",
        who="gm",
        needs="fight",
    ),
    Command(
        "verdict",
        "Rule on a maimed part, a broken weapon or a death",
        verdict,
        _VERDICT,
        ("/verdict penalty Ronin part:arm",),
        topic="gm",
        who="gm",
        needs="fight",
    ),
    Command(
        "fight reorder",
        "Move a fighter in the order, for the rest of the fight",
        reorder,
        _PLACES,
        ("/fight reorder Aiko before:Ronin",),
        topic="gm",
        who="gm",
        needs="fight",
    ),
)
