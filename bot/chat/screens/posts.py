"""Which screen an owed post shows."""

from bot.chat.message import Message
from bot.chat.screens import lobby, notices, proposals, results, rounds
from bot.model.events import Proposed
from bot.store.models import Game, Post, PostKind


def game_post(post: Post, game: Game) -> Message:
    match post.kind:
        case PostKind.LOBBY:
            message, call = lobby.lobby(game), "Rematch?"
        case PostKind.ROUND:
            message, call = (
                rounds.round_post(game, post.round),
                f"Round {post.round} is open.",
            )
        case PostKind.SOLO:
            return rounds.round_post(game, game.round)
        case PostKind.RESULT:
            message, call = results.results(game), "The game is over."
        case PostKind.PROPOSAL:
            assert isinstance(post.event, Proposed)
            message, call = proposals.proposal(post.event, game), "Do you agree?"
        case PostKind.NOTICE:
            return notices.notice(post, game)
        case _:
            return notices.ping(post, game)
    if post.users:
        message.content, message.pings = notices.mentions(post) + call, post.users
    return message
