"""Which screen shows a game, or one of its owed posts."""

from dataclasses import replace

from bot.chat.feature import ResultExtras
from bot.chat.lobby import post as lobby
from bot.chat.message import Message
from bot.chat.posts import closed, notices, results, rounds
from bot.chat.table import proposals
from bot.chat.text import lines, spaced
from bot.host.delivery.upkeep import is_current
from bot.model.events import Finished, Proposed
from bot.model.game import GameView, Status
from bot.model.posts import Post, PostKind
from render.language import Language
from rules.phrases import _


def game_post(language: Language, post: Post, game: GameView, extras: ResultExtras) -> Message:
    if words := text_alone(post, game):
        return rounds.with_boards(language, words, game)
    match post.kind, post.event:
        case PostKind.LOBBY, None if game.status == Status.LOBBY:
            return _lobby(post, game)
        case PostKind.LOBBY, None:
            return closed.closed_lobby(post, game)
        case PostKind.ROUND, None:
            return closed.closed_round(post, game, post.round)
        case PostKind.SOLO, None:
            return closed.closed_round(post, game, game.round)
        case PostKind.RESULT, Finished() | None:
            message, call = results.results(language, game, extras), _("The game is over.")
        case PostKind.PROPOSAL, Proposed() as asked:
            message, call = proposals.proposal(asked, game), _("Do you agree?")
        case _:
            return notices.notice(post, game)
    if post.users:
        message.content, message.pings = spaced(notices.mentions(post), call), post.users
    return message


def _lobby(post: Post, game: GameView) -> Message:
    """A lobby's post. It pings the guests of a challenge, or of a rematch even once that is open to all."""
    message = replace(lobby.lobby(game), pings=post.users)
    if post.users and not game.setup.challenge:
        message.content = spaced(_("Rematch?"), message.content or notices.mentions(post))
    return message


def text_alone(post: Post, game: GameView) -> Message | None:
    """The open round's post without its pictures, or None for any other."""
    if post.kind not in (PostKind.ROUND, PostKind.SOLO) or not is_current(post, game):
        return None
    return replace(rounds.round_text(game, notices.mentions(post)), pings=post.users)


def overview(language: Language, game: GameView, extras: ResultExtras) -> Message:
    if game.results or game.status == Status.FINISHED:
        message = results.results(language, game, extras)
        if any(result.voided for result in game.results):
            message.content = lines(_("A moderator has voided this game."), message.content)
        return message
    if not game.round:
        message = lobby.lobby(game)
    elif game.open:
        message = rounds.round_post(language, game)
    else:
        message = rounds.with_boards(language, closed.ended(game), game)
    return message
