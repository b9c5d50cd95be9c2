"""How to play, the rules, and privacy."""

from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.shortcuts import FORGET_ME, HOME, SET_UP, TUTORIAL
from bot.chat.text import lines, paragraphs, plain, small, spaced
from rules import BASE, VARIANTS, Variant
from rules.phrases import _, all_of, commas
from rules.tiles import ROUTES, SIDE_KINDS

_LETTERS = commas(
    kind.letter if kind.letter in ROUTES else _("{letter} ({kind})", letter=kind.letter, kind=kind.name)
    for kind in SIDE_KINDS.values()
)
_HELP = _("""\
Each round the bot rolls dice, and everyone draws them on a board of their own. Join the exits on the rim \
with highways and railways, and leave few loose ends.

On your turn, pick a space, then a tile, and press **Done**. `/railroad` opens everything else.""")
_CREDIT = _("*An unofficial host for Railroad Ink, Blazing Red and Deep Blue, by Horrible Guild.*")
_COMMANDS = _(
    """\
Commands are shortcuts: buttons do all of this too.

**Start**
`/rail solo`, `/rail daily`, `/rail new`, `/rail join` and `/rail tutorial`.

**Type your turn**
`/rail board` opens your board. `/rail place` suggests the legal moves. `/rail draw B1 H.H., B2 HH..` draws \
several: a tile is its north, east, south and west sides, each {letters} or a dot. Add `o` for an overpass. \
Expansions add {moves}. Then `/rail undo` or `/rail done`.

**Keep track**
`/rail games`, `/rail status` and `/rail notify`.

**Look back**
`/rail review`, `/rail replay`, `/rail history`, `/rail stats`, `/rail leaderboard` and `/rail export`.

**Run a table, or go**
`/rail host`, `/rail leave`, `/rail end` and `/rail forget-me`.""",
    letters=_LETTERS,
    moves=all_of(f"`{move}`" for variant in VARIANTS.values() for move in variant.examples),
)
_WHAT_I_SEE = _(
    "I see my own commands and buttons. Discord tells me that a message was posted, but gives me its text "
    "only if it mentions me, and I keep none. I send nothing to anyone but Discord."
)
_PRIVACY = _("""\
**What I keep**
Your Discord id, and your display name when you sat down. Your moves, scores and ratings, with each game's \
server and channel. Your ping settings, quiet hours, time zone and holidays, if you set them. \
Your invitations, whether you take challenges, and the titles that you gave tables.

**Who sees it**
A server sees only the games played in it, and your daily score if you opened that daily there. Whoever runs \
this bot holds its database.

**For how long**
Until you use `/rail forget-me`. That deletes all of it at once, but for your moves in games with others, \
which stay with no name. It cannot reach messages already in Discord, exported records or backups.""")


def how_to_play(privacy_url: str, install_link: str | None, is_admin: bool) -> Message:
    buttons = [Button(_("Tutorial"), tap("tutorial"), MAIN), Button(_("Play solo"), tap("solo")), HOME]
    reading = [
        Button(_("Rules"), tap("rules", BASE.name)),
        Button(_("Commands"), tap("help-commands")),
        Button(_("Privacy"), tap("privacy")),
    ]
    anywhere = install_link and _("[Add me to your account]({link}) to play in any chat.", link=install_link)
    for_admins = _("Admins: **Set up**, or `/rail-admin show`, has this server's settings.")
    text = paragraphs(_HELP, lines(for_admins if is_admin else None, anywhere, _policy(privacy_url)), _CREDIT)
    rows = [buttons, reading, [SET_UP]] if is_admin else [buttons, reading]
    return Message(rows=rows).add(_("How to play Railroad Ink"), text)


def commands() -> Message:
    return Message().add(_("Commands"), _COMMANDS)


def privacy(privacy_url: str) -> Message:
    return Message(rows=[[FORGET_ME, HOME]]).add(
        _("Privacy"), _policy(privacy_url) or paragraphs(_WHAT_I_SEE, _PRIVACY)
    )


def _policy(address: str) -> str:
    """A line that links the operator's privacy policy, if they have one."""
    return address and _("This bot's privacy policy is at <{address}>", address=address)


def rules_of(variant: Variant) -> Message:
    buttons = [Button(v.title, tap("rules", v.name), enabled=v is not variant) for v in VARIANTS.values()]
    opening = None if variant is BASE else _("The base game's rules apply, with these changes.")
    summary, rulings = (
        [spaced("-", plain(rule)) for rule in part] for part in (variant.summary, variant.rulings)
    )
    learn = [Button(_("Learn it by playing"), tap("lesson", variant.name), MAIN)] if variant.lesson else []
    message = Message(rows=in_rows(buttons) + in_rows(learn)).add(
        _("Rules: {variant}", variant=variant.title), lines(opening, *summary)
    )
    return message.add(_("Rulings, where the rulebook is silent"), lines(*rulings))


def lessons_offer(variants: list[Variant]) -> Message:
    """Offers a newcomer these lessons. It is short, since it lies under the panel."""
    first = variants[0]
    text = _("New to {variant}? A lesson takes two minutes.", variant=first.title)
    if first is BASE:
        text = _("New here? The tutorial takes three minutes.")
    buttons = [
        TUTORIAL
        if variant is BASE
        else Button(_("Learn {variant}", variant=variant.title), tap("lesson", variant.name), MAIN)
        for variant in variants
    ]
    return Message(small(text), [[*buttons, Button(_("No thanks"), tap("dismiss"))]])
