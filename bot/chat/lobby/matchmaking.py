"""Play someone: one tap that finds an opponent, or waits for one."""

from functools import partial

from bot.chat.allowances import Allowance
from bot.chat.buttons import Button, tap
from bot.chat.game_status import PLAY_DAILY, trouble_line
from bot.chat.lobby.post import pace_in_words
from bot.chat.message import Message
from bot.chat.panel.lessons import offer_lessons
from bot.chat.panel.showing import open_board, wait_for_posts
from bot.chat.permissions import move_to_a_games_channel, require_posting_here, sees_game
from bot.chat.reply import Reply
from bot.chat.routing import on_tap
from bot.chat.shortcuts import HOME, SETTINGS, SOLO, TUTORIAL
from bot.chat.text import channel_link, dotted, game_name, lines, relative, small
from bot.host import preferences
from bot.host.lobby import matchmaking
from bot.host.lobby.limits import require_server
from bot.model.errors import AlreadyWaiting
from bot.model.game import GameView
from bot.model.preferences import Notify, Person
from rules.phrases import _


@on_tap("play-someone")
async def play_someone(reply: Reply) -> None:
    require_server(reply.actor)
    await move_to_a_games_channel(reply)
    sees, check_place = partial(sees_game, reply.interaction), partial(require_posting_here, reply)
    try:
        with reply.spending(Allowance.GAMES):
            game_id = (await matchmaking.find_opponent(reply.games, reply.actor, sees, check_place)).id
    except AlreadyWaiting as already:
        await reply.games.take_request()
        game_id = already.game_id
    game = await wait_for_posts(reply, game_id)
    if game.round:
        await open_board(reply, game_id)
        await offer_lessons(reply, game_id)
    else:
        await reply.private(_waiting(game, await preferences.person(reply.games, reply.actor)))


def _waiting(game: GameView, person: Person) -> Message:
    pinged = person.notify != Notify.OFF
    promise = _("You are waiting for an opponent. I will ping you when one sits down and the game starts.")
    if not pinged:
        promise = _(
            "You are waiting for an opponent. Your pings are off, so I cannot tell you when one comes."
        )
    facts = dotted(game_name(game.id), channel_link(game.channel_id), pace_in_words(game.pace))
    expiry = _("This lobby expires {when}.", when=relative(game.deadline))
    meanwhile = [PLAY_DAILY, SOLO._replace(label=_("Play a computer"))]
    if not person.offered_tutorial:
        meanwhile.append(TUTORIAL)
    others = [Button(_("Stop waiting"), tap("stand-down", game.id)), *([] if pinged else [SETTINGS]), HOME]
    return Message(lines(trouble_line(game) or promise, small(facts), small(expiry)), [meanwhile, others])
