"""Which screen shows a game, or one of its owed posts."""

from bot.chat.message import Message
from bot.chat.screens import lobby, notices, proposals, results, rounds
from bot.chat.screens.status import trouble_line
from bot.chat.text import lines, spaced
from bot.model.events import Finished, Proposed
from bot.model.game import GameView, Status
from bot.model.posts import Post, PostKind
from render.language import Language
from rules.phrases import _


def game_post(language: Language, post: Post, game: GameView) -> Message:
    match post.kind, post.event:
        case PostKind.LOBBY, None:
            message, call = lobby.lobby(game), _("Rematch?")
        case PostKind.ROUND, None:
            message, call = (
                rounds.round_post(language, game, post.round),
                _("Round {round} is open.", round=post.round),
            )
        case PostKind.SOLO, None:
            return rounds.round_post(language, game, game.round)
        case PostKind.RESULT, Finished() | None:
            message, call = results.results(language, game), _("The game is over.")
        case PostKind.PROPOSAL, Proposed() as asked:
            message, call = proposals.proposal(asked, game), _("Do you agree?")
        case _:
            return notices.notice(post, game)
    if post.users:
        message.content, message.pings = spaced(notices.mentions(post), call), post.users
    return message


def overview(language: Language, game: GameView) -> Message:
    if game.results or game.status == Status.FINISHED:
        return results.results(language, game)
    message = rounds.round_post(language, game, game.round) if game.round else lobby.lobby(game)
    message.content = trouble_line(game)
    if game.proposal and game.proposal.open:
        message.content = lines(message.content, proposals.question(game.proposal.asked, game))
        message.rows.append(proposals.buttons(game.proposal.asked, game))
    return message
