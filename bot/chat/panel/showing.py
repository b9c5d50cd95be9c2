"""Showing a player their own board, in whatever state its game is."""

import logging
from collections.abc import Awaitable

import aiohttp
import discord

from bot.chat.buttons import link
from bot.chat.feature import result_controls
from bot.chat.message import Message
from bot.chat.panel.emoji import blames_emoji
from bot.chat.panel.keypad import PanelState, add_link
from bot.chat.panel.live_panels import TOKEN_LASTS, LivePanel
from bot.chat.panel.screen import offer_next_game, panel
from bot.chat.posts.results import own_result
from bot.chat.refusals import refusal_in_words
from bot.chat.reply import Reply
from bot.chat.text import spaced
from bot.host.owed_work import MovePanels, SendPosts
from bot.host.play import next_game, turns
from bot.host.play.turns import PlayerView
from bot.model.errors import Refused
from bot.model.game import GameView, Status
from bot.model.posts import Owner
from rules.phrases import _

log = logging.getLogger(__name__)

POST_WAIT = 0.8
"""Seconds to let a new post go first, so that the panel is the last thing in the channel."""
REDRAW_WAITS = 2
"""The most seconds for which a panel that moves by itself gives way to taps that queue."""
EMOJI_TRIES = 2
"""Discord is reported to refuse a good application emoji now and then."""


async def board(reply: Reply, player: PlayerView, state: PanelState | None = None, note: str = "") -> Message:
    game = player.game
    if game.status == Status.LOBBY:
        raise Refused(_("Game {game} has not started yet. Its host starts it from the lobby.", game=game.id))
    if player.turn:
        message = await reply.compose_panel(panel, player, state or PanelState(), reply.services.emoji, note)
    else:
        features, finished = reply.services.features, game.status == Status.FINISHED
        for feature in features if finished else ():
            if own_screen := await feature.result_screen(reply, game, note):
                return own_screen
        notes = [
            await feature.result_note(reply.games, reply.actor, game) for feature in features if finished
        ]
        extras = result_controls(features, reply.games, game)
        message = await reply.paint_board(own_result, player, extras, notes, note)
    if player.seat.done or not player.turn or (state and state.after_done):
        waiting = await next_game.waiting_for(reply.games, reply.actor, besides=game)
        offer_next_game(message, player, waiting)
    if player.turn and (keys := reply.services.board_keys):
        url = await keys.link(reply.games, reply.actor, game.id, reply.language.locale)
        add_link(message.rows, link(_("Touch board"), url))
    return message


async def open_board(
    reply: Reply, game_id: int, *, after_post: bool = False, check_posts: bool = False
) -> None:
    if after_post:
        await reply.wait_for(SendPosts(Owner.game(game_id)), POST_WAIT)
    player = await turns.look(reply.games, reply.actor, game_id, check_posts=check_posts)
    await reply.private(await board(reply, player))
    _keep_live(reply, player, reply.interaction.id)


async def wait_for_posts(reply: Reply, game_id: int) -> GameView:
    """Returns the game once its posts have been tried, so that an answer can say if they were refused."""
    await reply.wait_for(SendPosts(Owner.game(game_id)), POST_WAIT)
    return await reply.watch(game_id)


async def show_change(
    reply: Reply, game_id: int, change: Awaitable[PlayerView], state: PanelState | None = None, note: str = ""
) -> None:
    """Show the board after a change. If that is refused, show the board as it is, and say why."""
    try:
        player = await change
    except Refused as refusal:
        await show_refusal(reply, game_id, refusal)
    else:
        await show(reply, player, state, note)


async def show_refusal(reply: Reply, game_id: int, refusal: Refused) -> None:
    await reply.games.take_request()
    player = await turns.look(reply.games, reply.actor, game_id)
    if player.game.status == Status.LOBBY:
        raise refusal
    await show(reply, player, note=spaced("⚠️", refusal_in_words(refusal)))


async def show(reply: Reply, player: PlayerView, state: PanelState | None = None, note: str = "") -> None:
    await _show(reply, player, state, note)
    tapped = reply.interaction.message
    _keep_live(reply, player, tapped.id if tapped and reply.on_private else reply.interaction.id)


async def _show(reply: Reply, player: PlayerView, state: PanelState | None, note: str) -> None:
    message = await board(reply, player, state, note)
    for _try in range(EMOJI_TRIES):
        try:
            return await reply.in_place(message)
        except discord.HTTPException as error:
            if not blames_emoji(error):
                raise
    reply.services.emoji = {}  # The client will look for them again.
    return await reply.in_place(await board(reply, player, state, note))


def _keep_live(reply: Reply, player: PlayerView, message_id: int) -> None:
    """Has a panel redrawn when its round closes, if that may happen while it can still be edited."""
    game, edit, live = player.game, reply.edit_answer, reply.services.work.live_panels
    until, user_id = int(reply.interaction.created_at.timestamp()) + TOKEN_LASTS, reply.actor.user_id
    # A private game has no posts, so whoever comes back from the touch board has only this panel to see.
    played_elsewhere = reply.services.board_keys and game.traits.private
    closes = player.seat.done or played_elsewhere or (game.deadline and game.deadline < until)
    if not (edit and player.turn and closes):
        return
    shown, round = player.turn.round, game.round

    async def redraw(panel: LivePanel) -> None:
        await reply.services.boards.give_way(REDRAW_WAITS)
        try:
            # Only a peek: whoever has walked away from their phone has not opened their board.
            now = await turns.peek(reply.games, reply.actor, game_id)
            if now.turn and now.turn.round == shown:
                return
            late = _("Round {round} closed before you were done.", round=shown)
            message = await board(
                reply, now, PanelState(after_done=done), late if now.overtaken and now.turn else ""
            )
            if live.holds(user_id, panel):
                await edit(**message.to_replace(reply.language))
                if live.holds(user_id, panel):
                    reply.edit_answer = edit
                    _keep_live(reply, now, message_id)
                    reply.services.work.start(reply.games)
        except (Refused, discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.debug("A panel stays as it is: %s", error)  # Most often it has been dismissed.

    game_id, done = game.id, player.seat.done
    if not live.keep(user_id, game_id, LivePanel(round, message_id, until, redraw)):
        reply.games.owed_work.append(MovePanels(game_id, round))
