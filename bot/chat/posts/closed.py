"""The line that a lobby or a round shrinks to once it is over. Nothing in it can stop being true."""

from bot.chat.buttons import Button, tap
from bot.chat.lobby.post import table_title, why_closed
from bot.chat.message import Message
from bot.chat.posts import news
from bot.chat.posts.rounds import as_it_opened, boards_button
from bot.chat.text import bold, dotted, game_name, game_title, lines, name_of, names, revisits, small, spaced
from bot.host.ranking import standings
from bot.host.replay import variant_of
from bot.model.game import GameView, Status
from bot.model.posts import Post
from render.describe import round_title
from rules.phrases import _, commas

_LEADERS = 3


def closed_lobby(post: Post, game: GameView) -> Message:
    if game.round:
        founders = names([seat for seat in game.seats if not seat.joined_round], game)
        what = _("The game began with {players}.", players=founders)
    else:
        what = why_closed(game)
    terms = dotted(
        _("longest routes may revisit a space") if revisits(game) else None,
        _("hints allowed, so not rated") if game.options.hints else None,
    )
    return _line(post, dotted(table_title(game), what), terms if game.round else "")


def closed_round(post: Post, game: GameView, round: int) -> Message:
    played = round if round < game.round or game.status == Status.FINISHED else round - 1
    scores = None
    if played == round:
        leaders = standings(as_it_opened(game, round + 1))[:_LEADERS]
        scores = commas(spaced(name_of(each.seat, game), bold(each.score.total)) for each in leaders)
    heading = dotted(game_name(game.id), round_title(variant_of(game), round), scores)
    told = news.of_a_closed_round(game, round) if played == round else _ending(game)
    return _line(post, heading, told, boards_button(game.id, played) if played else None)


def ended(game: GameView) -> Message:
    """What stands above the last boards of a game that was ended with no result."""
    return Message(
        lines(bold(dotted(game_title(game), round_title(variant_of(game), game.round))), _ending(game))
    )


def _ending(game: GameView) -> str:
    return news.of_a_closed_round(game, game.round) or _("The game was ended here.")


def _line(post: Post, text: str, more: str = "", button: Button | None = None) -> Message:
    """A post of one small line.

    One that is only now being sent needs a button, by which to find it again.
    """
    if not button and not post.message_id:
        button = Button(_("How to play"), tap("help"))
    return Message(lines(small(text), small(more)), [[button]] if button else [])
