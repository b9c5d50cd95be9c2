"""After a game: its record, review and replay, and the standings that it joins."""

import discord
from discord import app_commands

from bot.chat.allowances import Allowance
from bot.chat.handlers.options import GameNumber, game_option, meant
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.handlers.status import overview
from bot.chat.message import File, Message
from bot.chat.reply import Reply
from bot.chat.screens import daily as daily_screens
from bot.chat.screens import review as review_screens
from bot.chat.screens import standings as screens
from bot.chat.text import counted, game_title, said
from bot.host import lookup
from bot.host.actor import Refused, clean_name
from bot.host.lookup import Purpose
from bot.host.play import daily, lobby
from bot.host.replay import record_of
from bot.host.results import standings
from rules import RulesError, read_moves


@rail.command(name="export", description="Get a game's record as a text file")
@game_option(Purpose.EXPORT)
@answered
async def export(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await lookup.watch(reply.host, reply.actor, await meant(reply, game, Purpose.EXPORT))
    record = record_of(found)
    if not record.rolls:
        raise Refused(f"No round of game {found.id} has closed yet, so there is nothing to export.")
    text = f"**{game_title(found)}**: {counted(len(record.rolls), 'round')}."
    if found.open:
        text += " The open round is left out, since drafts are secret."
    await reply.private(Message(text, files=[File(f"railroad-ink-{found.id}.txt", str(record).encode())]))


@rail.command(name="review", description="Compare each of your turns with the expert's")
@game_option(Purpose.LOOK_BACK)
@answered
async def review(reply: Reply, game: GameNumber | None = None) -> None:
    await review_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("review")
async def review_by_tap(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        await standings.past_game(reply.host, reply.actor, game)
    await reply.think_aloud()
    found = await standings.review(reply.host, reply.actor, game)
    await reply.private(await reply.paint(review_screens.review, *found))


@on_tap("pair")
async def pair(reply: Reply, game: int, round: int, moves: str) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found, seat = await standings.past_game(reply.host, reply.actor, game)
    try:
        played = record_of(found).played(found.seats.index(seat))[round - 1]
        best = played.rewound().play_all(read_moves(moves))
    except (RulesError, IndexError):
        raise Refused("That turn is not from your game. /rail review gives a fresh review.") from None
    await reply.private(await reply.paint(review_screens.pair, found, played, best))


@rail.command(name="replay", description="Watch your board grow, round by round")
@game_option(Purpose.LOOK_BACK)
@answered
async def replay(reply: Reply, game: GameNumber | None = None) -> None:
    await replay_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("replay")
async def replay_by_tap(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found, seat = await standings.past_game(reply.host, reply.actor, game)
    await reply.private(await reply.paint(review_screens.replay, found, seat))


@rail.command(name="history", description="Page through your finished games")
@answered
async def history(reply: Reply) -> None:
    await history_page(reply, 0)


@on_tap("history")
async def history_page(reply: Reply, page: int) -> None:
    await reply.in_place(screens.history(await standings.history(reply.host, reply.actor, page)))


@on_tap("past")
async def past(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await lookup.watch(reply.host, reply.actor, game)
    await reply.private(await reply.paint(overview, found))


@rail.command(name="stats", description="Games, wins and scores over time")
@app_commands.describe(player="Whose (default: yours)")
@answered
async def stats(reply: Reply, player: discord.User | None = None) -> None:
    who = player or reply.interaction.user
    with reply.spending(Allowance.HEAVY_WORK):
        found = await standings.stats(reply.host, reply.actor, who.id)
    own, in_server = who.id == reply.actor.user_id, bool(reply.actor.guild_id)
    name = clean_name(who.display_name)
    await reply.private(await reply.paint(screens.stats, name, *found, own=own, in_server=in_server))


@rail.command(name="leaderboard", description="Post this server's ratings, best scores and today's daily")
@answered
async def leaderboard(reply: Reply) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        message = screens.leaderboard(await standings.leaderboard(reply.host, reply.actor))
    try:
        with reply.spending(Allowance.POSTS):
            await lobby.check_public_post(reply.host, reply.actor)
    except Refused as refusal:
        message.content = f"This was not posted, so only you see it. {said(refusal)}"
        await reply.private(message)
    else:
        await reply.public(message)


@on_tap("share")
async def share(reply: Reply, game: int) -> None:
    await reply.once()
    card = await daily.card(reply.host, reply.actor, game, wait_for_expert=False)
    if not card.ranked:
        raise Refused("That daily was finished too late to rank, so it has no card.")
    with reply.spending(Allowance.POSTS):
        await daily.claim_sharing(reply.host, reply.actor, game)
    try:
        if card.expert is None:
            await reply.think_aloud()
            card = await daily.card(reply.host, reply.actor, game, wait_for_expert=True)
        await reply.public(await reply.paint(daily_screens.shared_card, card, reply.actor.name))
    except Exception:
        await daily.release_sharing(reply.host, reply.actor, game)
        raise
