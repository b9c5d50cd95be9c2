"""What an organiser does with a cup, by `/rail-cup` or from its Manage card."""

import asyncio

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.buttons import tap
from bot.chat.command_options import VARIANT_CHOICES, VARIANT_HELP, ShortText
from bot.chat.panel.showing import POST_WAIT
from bot.chat.permissions import missing_permissions, require_posting_here
from bot.chat.questions import asking
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap
from bot.chat.text import lines, small
from bot.chat.times import suggestions
from bot.features.cups.commands.options import CupNumber, cup_meant, cup_option, players, rail_cup, watch_cup
from bot.features.cups.logic import organising, rulings
from bot.features.cups.screens import cards
from bot.features.cups.screens.pages import name
from bot.features.cups.screens.post import FORMATS, correction, state, title
from bot.features.cups.values import (
    HIGHEST_SCORE,
    LAST_STAGE,
    LONGEST_NAME,
    LOWEST_SCORE,
    MOST_STAGES,
    Cup,
    Format,
    MatchOutcome,
    Phase,
    Prize,
)
from bot.host import preferences
from bot.host.actor import clean_name
from bot.host.owed_work import SendPosts
from bot.model.errors import Refused
from bot.model.posts import Owner
from bot.times.durations import read_duration, read_pace
from bot.times.moments import read_start
from bot.words.durations import in_words
from rules import BASE
from rules.phrases import _

Stages = app_commands.Range[int, 1, MOST_STAGES]
_RUNNING = (Phase.BREAK, Phase.SEATING, Phase.PLAYING, Phase.CLOSING)


@rail_cup.command(name="new", description=_("Open a cup for sign-ups"))
@app_commands.rename(title_typed="name")
@app_commands.describe(
    title_typed=_("What the cup is called"),
    format=_("Swiss (default), knockout, league or marathon"),
    variant=VARIANT_HELP,
    pace=_("Time for each round, such as 5m or 1 day (default: the server's)"),
    stages=_("How many games each plays (default: as many as suit the players)"),
    start=_("When it starts, such as in 2h or fri 8pm (default: when you start it)"),
    role=_("A role for the champion"),
)
@app_commands.choices(
    format=[app_commands.Choice(name=label, value=key.value) for key, label in FORMATS.items()],
    variant=VARIANT_CHOICES,
)
@app_commands.autocomplete(pace=suggestions.durations, start=suggestions.timed_starts)
@answered
async def new(
    reply: Reply,
    title_typed: app_commands.Range[str, 1, LONGEST_NAME],
    format: str = Format.SWISS.value,
    variant: str = BASE.name,
    pace: ShortText | None = None,
    stages: Stages | None = None,
    start: ShortText | None = None,
    role: discord.Role | None = None,
) -> None:
    await open_cup(reply, title_typed, format, variant, pace, stages, start, role)


async def open_cup(
    reply: Reply,
    title_typed: str,
    format: str,
    variant: str,
    pace: str | None,
    stages: int | None,
    start: str | None,
    role: discord.Role | None,
) -> None:
    games, actor, knockout = reply.games, reply.actor, format == Format.KNOCKOUT
    organising.require_organiser(actor)
    require_posting_here(reply)
    if not (called := clean_name(title_typed, LONGEST_NAME, otherwise="")):
        raise Refused(_("Give the cup a name."))
    if pace:
        seconds = await asyncio.to_thread(read_pace, pace, reply.language)
    else:
        seconds = (await preferences.server(games, actor.guild_id or 0)).pace
    cup = Cup(
        guild_id=actor.guild_id or 0,
        channel_id=actor.channel_id,
        name=called,
        format=Format(format),
        variant=variant,
        pace=seconds,
        stages=0 if knockout else stages or 0,
        starts_at=await _start(reply, start) if start else None,
        prize=_prize(reply, role) if role else None,
        makes_threads=_can_make_threads(reply),
    )
    with reply.spending(Allowance.POSTS):
        await organising.create(games, actor, cup)
    await reply.wait_for(SendPosts(Owner.cup(cup.id)), POST_WAIT)
    await reply.private(
        lines(
            _(
                "{cup} is open, as cup {number}. Press **Join** if you want to play too.",
                cup=title(cup),
                number=cup.id,
            ),
            small(_("A knockout has as many stages as its players need.")) if knockout and stages else None,
            None
            if cup.makes_threads
            else small(_("I cannot make threads here, so all its tables will post here.")),
        )
    )


async def _start(reply: Reply, typed: str) -> int | None:
    zone = await preferences.zone_of(reply.games, reply.actor)
    start = await asyncio.to_thread(read_start, typed, zone, reply.games.now(), reply.language)
    if start.when_full:
        raise Refused(_("A cup starts at a time, or when you start it. Give one such as in 2h or fri 8pm."))
    return start.at


def _can_make_threads(reply: Reply) -> bool:
    interaction = reply.interaction
    missing = missing_permissions(interaction.app_permissions, in_thread=True, new_thread=True)
    return getattr(interaction.channel, "type", None) == discord.ChannelType.text and not missing


def _may_give(member: discord.Member | discord.User, role: discord.Role) -> bool:
    """True if Discord would let this member give this role."""
    if not isinstance(member, discord.Member):
        return False
    return member.id == role.guild.owner_id or (
        member.guild_permissions.manage_roles and role < member.top_role
    )


def _prize(reply: Reply, role: discord.Role) -> Prize:
    if role.is_default() or role.managed:
        raise Refused(_("Nobody can give that role. Choose an ordinary one."))
    if not _may_give(reply.interaction.user, role):
        raise Refused(
            _("Choose a role that you could give yourself: that takes Manage Roles, and a higher role.")
        )
    if not _may_give(role.guild.me, role):
        raise Refused(_("I cannot give that role. I need Manage Roles, and a role of mine above it."))
    return Prize(role.id, role.permissions.value)


def _require_right_to_prize(reply: Reply, cup: Cup) -> None:
    """Refuses an organiser who could not give the cup's role, which a ruling could hand to a friend."""
    organising.require_organiser(reply.actor)
    guild = reply.interaction.guild
    role = guild.get_role(cup.prize.role_id) if guild and cup.prize else None
    if role and not _may_give(reply.interaction.user, role):
        raise Refused(
            _("This cup gives a role, so its rulings are for an organiser who could give that role.")
        )


async def show_controls(reply: Reply, cup_id: int, news: str = "") -> None:
    cup = await watch_cup(reply, cup_id)
    await reply.in_place(cards.controls(cup, organising.would_move(cup, reply.actor), news))


@rail_cup.command(name="start", description=_("Start a cup now, or its next stage"))
@cup_option
@answered
async def start_now(reply: Reply, cup: CupNumber | None = None) -> None:
    await _begin(reply, await cup_meant(reply, cup, Phase.SIGN_UP, Phase.BREAK), only_sign_up=False)


@on_tap("cup-start")
async def start_by_tap(reply: Reply, cup: int) -> None:
    await _begin(reply, cup, only_sign_up=True)


@on_tap("cup-next-stage")
async def next_stage(reply: Reply, cup: int) -> None:
    await _begin(reply, cup, only_sign_up=False)


async def _begin(reply: Reply, cup_id: int, *, only_sign_up: bool) -> None:
    with reply.spending(
        Allowance.PINGS if only_sign_up or not (await watch_cup(reply, cup_id)).stage else None
    ):
        cup = await organising.start(reply.games, reply.actor, cup_id, only_sign_up=only_sign_up)
    begins = _("The next stage of {cup} begins now.", cup=title(cup))
    await show_controls(
        reply,
        cup_id,
        begins if cup.stage else _("{cup} has started, and runs itself from here.", cup=title(cup)),
    )


@rail_cup.command(name="pause", description=_("Stop the clock at every table"))
@cup_option
@answered
async def pause(reply: Reply, cup: CupNumber | None = None) -> None:
    await pause_cup(reply, await cup_meant(reply, cup, *_RUNNING))


@on_tap("cup-pause")
async def pause_cup(reply: Reply, cup: int) -> None:
    with reply.spending(Allowance.PINGS):  # Resuming pings, and is never refused.
        paused = await organising.pause(reply.games, reply.actor, cup)
    await show_controls(reply, cup, _("{cup} is paused.", cup=title(paused)))


@rail_cup.command(name="resume", description=_("Start a paused cup's clock again"))
@cup_option
@answered
async def resume(reply: Reply, cup: CupNumber | None = None) -> None:
    await resume_cup(reply, await cup_meant(reply, cup, *_RUNNING))


@on_tap("cup-resume")
async def resume_cup(reply: Reply, cup: int) -> None:
    resumed = await organising.resume(reply.games, reply.actor, cup)
    await show_controls(reply, cup, _("{cup} goes on.", cup=title(resumed)))


@rail_cup.command(name="extend", description=_("Put off the round's deadline, or the next start"))
@app_commands.describe(time=_("How much more, such as 10m or 1 day"))
@app_commands.autocomplete(time=suggestions.durations)
@cup_option
@answered
async def extend(reply: Reply, time: ShortText, cup: CupNumber | None = None) -> None:
    await extend_cup(reply, await cup_meant(reply, cup), time)


async def extend_cup(reply: Reply, cup_id: int, time: str) -> None:
    seconds = await asyncio.to_thread(read_duration, time, reply.language)
    with reply.spending(Allowance.POSTS):
        longer = await organising.extend(reply.games, reply.actor, cup_id, seconds)
    more = _("{cup} has {time} more.", cup=title(longer), time=in_words(seconds))
    await show_controls(reply, cup_id, more)


@rail_cup.command(name="pace", description=_("Change the time for each round, starting afresh"))
@app_commands.describe(pace=_("Such as 5m, 8 hours or 3 days"))
@app_commands.autocomplete(pace=suggestions.paces)
@cup_option
@answered
async def set_pace(reply: Reply, pace: ShortText, cup: CupNumber | None = None) -> None:
    await change_pace(reply, await cup_meant(reply, cup), pace)


async def change_pace(reply: Reply, cup_id: int, pace: str) -> None:
    seconds = await asyncio.to_thread(read_pace, pace, reply.language)
    with reply.spending(Allowance.PINGS):
        await organising.set_pace(reply.games, reply.actor, cup_id, seconds)
    changed = _("The pace was set to {time} a round.", time=in_words(seconds))
    await show_controls(reply, cup_id, changed)


@rail_cup.command(name="move", description=_("Bring a cup to this channel"))
@cup_option
@answered
async def move(reply: Reply, cup: CupNumber | None = None) -> None:
    await move_cup(reply, await cup_meant(reply, cup))


@on_tap("cup-move")
async def move_cup(reply: Reply, cup_id: int) -> None:
    require_posting_here(reply)
    with reply.spending(Allowance.POSTS):
        moved = await organising.move(
            reply.games, reply.actor, cup_id, makes_threads=_can_make_threads(reply)
        )
    await show_controls(reply, cup_id, _("{cup} goes on in this channel.", cup=title(moved)))


@rail_cup.command(name="disqualify", description=_("Take a player out of a cup for good"))
@app_commands.describe(player=_("Who"))
@app_commands.autocomplete(player=players)
@cup_option
@answered
async def disqualify(reply: Reply, player: ShortText, cup: CupNumber | None = None) -> None:
    await ask_to_disqualify(reply, await cup_meant(reply, cup), player)


async def ask_to_disqualify(reply: Reply, cup_id: int, player: str) -> None:
    found = await watch_cup(reply, cup_id)
    _require_right_to_prize(reply, found)
    entrant = rulings.check_disqualify(found, reply.actor, player)
    question = _(
        "Disqualify **{player}** from {cup}? They forfeit any game in play, and cannot come back or win "
        "the cup.",
        player=name(entrant),
        cup=title(found),
    )
    await reply.private(asking(question, _("Disqualify"), tap("cup-disqualify", found.id, entrant.key)))


@on_tap("cup-disqualify")
async def disqualify_confirmed(reply: Reply, cup: int, player: str) -> None:
    _require_right_to_prize(reply, await watch_cup(reply, cup))
    with reply.spending(Allowance.EDITS):
        after, entrant = await rulings.disqualify(reply.games, reply.actor, cup, player)
    done = _("**{player}** is disqualified from {cup}.", player=name(entrant), cup=title(after))
    await reply.in_place(lines(done, None if after.open else state(after)))


@rail_cup.command(name="correct", description=_("Correct a player's result in a stage that is over"))
@app_commands.describe(
    player=_("Whose result"),
    result=_("What it should be. Their opponent gets the opposite"),
    score=_("What their score should be"),
    stage=_("Which stage (default: their latest that is over)"),
)
@app_commands.choices(
    result=[app_commands.Choice(name=label, value=key.value) for key, label in cards.RESULTS.items()]
)
@app_commands.autocomplete(player=players)
@cup_option
@answered
async def correct(
    reply: Reply,
    player: ShortText,
    result: str | None = None,
    score: app_commands.Range[int, LOWEST_SCORE, HIGHEST_SCORE] | None = None,
    stage: app_commands.Range[int, 1, LAST_STAGE] | None = None,
    cup: CupNumber | None = None,
) -> None:
    outcome = MatchOutcome(result) if result else None
    await correct_result(reply, await cup_meant(reply, cup), player, outcome, score, stage)


async def correct_result(
    reply: Reply, cup_id: int, player: str, outcome: MatchOutcome | None, score: int | None, stage: int | None
) -> None:
    found = await watch_cup(reply, cup_id)
    _require_right_to_prize(reply, found)
    with reply.spending(Allowance.EDITS):
        after, match = await rulings.correct(
            reply.games, reply.actor, found.id, player, stage, outcome, score
        )
    await reply.private(correction(after, match, score_only=outcome is None))


@rail_cup.command(name="cancel", description=_("Call a cup off, and end its games"))
@cup_option
@answered
async def cancel(reply: Reply, cup: CupNumber | None = None) -> None:
    await ask_to_cancel(reply, await cup_meant(reply, cup))


@on_tap("cup-ask-cancel")
async def ask_to_cancel(reply: Reply, cup: int) -> None:
    found = await watch_cup(reply, cup, even_if_damaged=True)
    organising.check_control(found, reply.actor)
    question = _(
        "Call off {cup}? Its games end, it has no champion, and it cannot be resumed.", cup=title(found)
    )
    await reply.private(asking(question, _("Call it off"), tap("cup-cancel", found.id)))


@on_tap("cup-cancel")
async def cancel_confirmed(reply: Reply, cup: int) -> None:
    await reply.in_place(
        _("{cup} is cancelled.", cup=title(await organising.cancel(reply.games, reply.actor, cup)))
    )
