"""`/rail-admin`: seasons, rulings on results, bars and the log."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.command_options import GameNumber, ShortText
from bot.chat.permissions import require_posting, require_posting_here
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail_admin
from bot.features.seasons.commands.members import up_to_date
from bot.features.seasons.logic import bars, log, rulings, seasons
from bot.features.seasons.logic.work import TendServer
from bot.features.seasons.screens import moderation as screens
from bot.features.seasons.screens import seasons as season_screens
from bot.features.seasons.values.leaderboards import Listing
from bot.features.seasons.values.moderation import LogEntry
from bot.host.actor import clean_name
from bot.host.games import Games
from bot.model.errors import Refused
from rules.phrases import _

DERIVING_WAIT = 1
"""Seconds for which a ruling's answer waits for the ratings to be derived again."""

_GAME, _WHO, _WHY = _("The game's number"), _("Which member"), _("Why, for the log")
_WHOSE = _("Whose score, if several people played")
_LENGTHS = (_("never: close them by hand"), _("month"), _("two months"), _("three months"))


@rail_admin.command(name="season", description=_("Close the season, or set how long seasons last"))
@app_commands.describe(
    every=_("Close a season by itself this often, on the first of the month"),
    channel=_("Where those seasons' podiums go (default: here)"),
)
@app_commands.choices(every=[app_commands.Choice(name=name, value=n) for n, name in enumerate(_LENGTHS)])
@answered
async def season(reply: Reply, every: int | None = None, channel: discord.TextChannel | None = None) -> None:
    ladder, top = await seasons.standing(reply.games, reply.actor)
    if every is None and channel is None:

        async def load(games: Games) -> list[Listing]:
            return [await seasons.leaders(games, ladder.guild_id)]

        (top,) = await up_to_date(reply, load)
        await reply.private(season_screens.standing(ladder, top, offer_closing=True))
        return
    months = ladder.months if every is None else every
    if channel and not months:
        raise Refused(_("A channel goes with the every option. A season closed by hand is posted here."))
    if channel:
        require_posting(channel.permissions_for(channel.guild.me))
    elif months:
        require_posting_here(reply)
    with reply.spending(Allowance.RULINGS):
        await seasons.schedule(
            reply.games, reply.actor, months, channel.id if channel else reply.actor.channel_id
        )
    ladder, top = await seasons.standing(reply.games, reply.actor)
    await reply.private(season_screens.standing(ladder, top, offer_closing=False))


@on_tap("close-season")
async def close_season(reply: Reply, season: int) -> None:
    require_posting_here(reply)
    with reply.spending(Allowance.POSTS):
        await seasons.close(reply.games, reply.actor, season)
    await reply.in_place(_("Season {season} is closed.", season=season))


@rail_admin.command(name="games", description=_("List a member's finished games"))
@app_commands.describe(player=_WHO)
@answered
async def games(reply: Reply, player: discord.User) -> None:
    await games_page(reply, _UserId(player.id), 0)


class _UserId:
    """Reads a user's id from a button, where a plain `int` is limited to 31 bits."""

    def __init__(self, text: str | int) -> None:
        self.value = int(text)
        if not 0 < self.value < 2**63:
            raise ValueError


@on_tap("member-games")
async def games_page(reply: Reply, user: _UserId, page: int) -> None:
    found = await rulings.games_of(reply.games, reply.actor, user.value, page)
    await reply.in_place(screens.games_of(user.value, found))


async def _rule(reply: Reply, ruling: Callable[[], Awaitable[LogEntry]]) -> None:
    with reply.spending(Allowance.RULINGS):
        entry = await ruling()
    await reply.wait_for(TendServer(entry.guild_id), DERIVING_WAIT)
    deriving = await rulings.being_derived(reply.games, entry.guild_id)
    fixed = await rulings.in_opening_balance(reply.games, entry.guild_id, entry.subject)
    await reply.in_place(screens.done(entry, deriving=deriving, in_opening_balance=fixed))


async def _rule_or_ask(
    reply: Reply, game: int, reason: str, ruling: Callable[[], Awaitable[LogEntry]]
) -> None:
    try:
        await _rule(reply, ruling)
    except rulings.Unconfirmed as asked:
        reason = clean_name(reason, log.LONGEST_REASON, otherwise="")
        await reply.private(screens.ruling_on_own(asked.deed, game, reason))


def _reason_asked_with(reply: Reply) -> str:
    message = reply.interaction.message
    return screens.reason_in(message.embeds[0].description or "") if message and message.embeds else ""


@on_tap("void-own")
async def void_own(reply: Reply, game: int) -> None:
    reason = _reason_asked_with(reply)
    await _rule(reply, lambda: rulings.void(reply.games, reply.actor, game, reason, confirmed=True))


@on_tap("strike-own")
async def strike_own(reply: Reply, game: int) -> None:
    actor, reason = reply.actor, _reason_asked_with(reply)
    await _rule(
        reply, lambda: rulings.strike(reply.games, actor, game, actor.user_id, reason, confirmed=True)
    )


@rail_admin.command(name="void", description=_("Make a finished game count for nothing"))
@app_commands.describe(game=_GAME, reason=_WHY)
@answered
async def void(reply: Reply, game: GameNumber, reason: ShortText = "") -> None:
    await _rule_or_ask(reply, game, reason, lambda: rulings.void(reply.games, reply.actor, game, reason))


@rail_admin.command(name="strike", description=_("Take one score off the best scores and the daily's list"))
@app_commands.describe(game=_GAME, player=_WHOSE, reason=_WHY)
@answered
async def strike(
    reply: Reply, game: GameNumber, player: discord.User | None = None, reason: ShortText = ""
) -> None:
    whose = player.id if player else None
    await _rule_or_ask(
        reply, game, reason, lambda: rulings.strike(reply.games, reply.actor, game, whose, reason)
    )


@rail_admin.command(name="restore", description=_("Undo a void or a strike"))
@app_commands.describe(game=_GAME, player=_WHOSE, reason=_WHY)
@answered
async def restore(
    reply: Reply, game: GameNumber, player: discord.User | None = None, reason: ShortText = ""
) -> None:
    whose = player.id if player else None
    await _rule(reply, lambda: rulings.restore(reply.games, reply.actor, game, whose, reason))


@rail_admin.command(name="bar", description=_("Keep someone from using me in this server"))
@app_commands.describe(player=_WHO, reason=_WHY)
@answered
async def bar(reply: Reply, player: discord.Member | discord.User, reason: ShortText = "") -> None:
    # Someone who has left the server has no permissions.
    may = (
        player.resolved_permissions or player.guild_permissions
        if isinstance(player, discord.Member)
        else None
    )
    if player.id != reply.actor.user_id and may and (may.administrator or may.manage_guild):
        raise Refused(_("Someone who manages this server cannot be barred."))
    with reply.spending(Allowance.RULINGS):
        entry = await bars.bar(reply.games, reply.actor, player.id, reason)
    await reply.services.barred.refresh(entry.guild_id)
    await bars.carry_out(reply.games, entry.guild_id)
    await reply.private(screens.done(entry))


@rail_admin.command(name="unbar", description=_("Lift a bar"))
@app_commands.describe(player=_WHO, reason=_WHY)
@answered
async def unbar(reply: Reply, player: discord.User, reason: ShortText = "") -> None:
    with reply.spending(Allowance.RULINGS):
        entry = await bars.unbar(reply.games, reply.actor, player.id, reason)
    await reply.services.barred.refresh(entry.guild_id)
    await reply.private(screens.done(entry))


@rail_admin.command(name="log", description=_("Show what moderators have done, and who is barred"))
@answered
async def show_log(reply: Reply) -> None:
    await log_page(reply, 0)


@on_tap("moderation-log")
async def log_page(reply: Reply, page: int) -> None:
    await reply.in_place(screens.log(await log.read(reply.games, reply.actor, page)))
