"""How to play, the rules, and privacy."""

from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.message import Message
from bot.chat.text import lines, plain, small, spaced
from rules import BASE, VARIANTS, Variant
from rules.phrases import _, all_of, any_of, commas
from rules.tiles import ROUTES, SIDE_KINDS

_LETTERS = commas(
    kind.letter if kind.letter in ROUTES else _("{letter} ({kind})", letter=kind.letter, kind=kind.name)
    for kind in SIDE_KINDS.values()
)
_HELP = _(
    """\
Each round the bot rolls dice, and everyone draws them on a board of their own. Join the exits on the rim \
with highways and railways, and leave few loose ends.

**Start**
`/rail tutorial` teaches the game in three minutes, and each expansion in two.
`/rail solo` starts at once, alone or against a computer.
`/rail new` opens a table for friends, with {expansions} if you like, or challenges an `opponent`. \
`/rail join` finds a seat.
`/rail daily` has the same dice for everyone.

**Take your turn**
Press **Open my board**, or use `/rail board`. Pick a space, then a tile. Press **Done** when the dice are \
drawn. Nobody sees your moves until the round closes. **Menu** has the score, the boards and the odds.

**Or type it**
`/rail place` suggests the legal moves. `/rail draw B1 H.H., B2 HH..` draws several: a tile is its north, \
east, south and west sides, each {letters} or a dot. Add `o` for an overpass. Expansions add \
{moves}. Then `/rail undo` or `/rail done`.
`/rail board text:True` adds a description to every board.

**Keep track**
`/rail games` shows where it is your turn, and `/rail status` how a game stands. `/rail notify` sets your \
pings, quiet hours and holidays.

**Look back**
`/rail review`, `/rail replay`, `/rail history`, `/rail stats`, `/rail leaderboard` and `/rail export`.

**Run a table or a cup**
`/rail host` edits and starts a lobby. `/rail leave` gives up your seat, and `/rail end` \
stops a game if its players agree. `/rail-cup` runs a competition. `/rail forget-me` deletes what the bot \
knows of you.

*An unofficial host for Railroad Ink, Blazing Red and Deep Blue, by Horrible Guild.*""",
    expansions=any_of(variant.title for variant in VARIANTS.values() if variant is not BASE),
    letters=_LETTERS,
    moves=all_of(f"`{move}`" for variant in VARIANTS.values() for move in variant.examples),
)
_PRIVACY = _("""\
I see only my own commands and buttons, and cannot read your messages. I send nothing to anyone but Discord.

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


def how_to_play(privacy_url: str, install_link: str | None) -> Message:
    buttons = [
        Button(_("Tutorial"), tap("tutorial"), MAIN),
        Button(_("Play solo"), tap("solo")),
        Button(_("Rules"), tap("rules", BASE.name)),
        Button(_("Privacy"), tap("privacy")),
    ]
    anywhere = install_link and _(
        "[Add me to your account]({link}) to play solo, the daily and same-dice challenges in any chat.",
        link=install_link,
    )
    text = lines(_HELP, anywhere, _policy(privacy_url))
    return Message(rows=[buttons]).add(_("How to play Railroad Ink"), text)


def privacy(privacy_url: str) -> Message:
    return Message().add(_("Privacy"), _policy(privacy_url) or _PRIVACY)


def _policy(address: str) -> str:
    """The operator's own, if they have one."""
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
    """Short, since it lies under the panel."""
    first = variants[0]
    text = _("New to {variant}? A lesson takes two minutes.", variant=first.title)
    if first is BASE:
        text = _("New here? The tutorial takes three minutes.")
    buttons = [
        Button(_("Start the tutorial"), tap("tutorial"), MAIN)
        if variant is BASE
        else Button(_("Learn {variant}", variant=variant.title), tap("lesson", variant.name), MAIN)
        for variant in variants
    ]
    return Message(small(text), [[*buttons, Button(_("No thanks"), tap("dismiss"))]])
