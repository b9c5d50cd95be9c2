"""Nobody plays a game other than the one that they sat down for: a change waits for them to accept it."""

from dataclasses import replace

from bot.host.play.locked_game import LockedGame, ids
from bot.model.errors import Refused
from bot.model.game import AnyGame, Game, S
from bot.model.lobby_events import TermsChanged
from bot.model.numbers import DAY, MINUTE
from bot.model.options import Options
from bot.model.posts import PostKind
from rules.phrases import _

PUNCTUAL = 5 * MINUTE
"""A start this near its set time catches nobody out."""


def unready(game: Game[S], *, but: int | None = None) -> list[S]:
    """Those who sat down under other terms, and have yet to accept today's."""
    now = game.options.terms
    return [seat for seat in game.people if seat.user_id != but and seat.terms not in (None, now)]


def would_ask(game: AnyGame, new: Options, by: int) -> bool:
    """True if changing to these options would ask anyone to accept them."""
    old, others = game.options.terms, (seat for seat in game.people if seat.user_id != by)
    return new.terms != old and any((seat.terms or old) != new.terms for seat in others)


def too_early(game: Game[S], now: int, *, but: int) -> list[S]:
    """Those who expect the set time, if that is not yet."""
    at = game.options.start.at
    return [seat for seat in game.people if seat.user_id != but] if at and at - now > PUNCTUAL else []


def refuse_if_challenge(game: AnyGame) -> None:
    if game.setup.challenge:
        raise Refused(
            _(
                "Game {game} is a challenge, which starts as it stands once it is accepted. To change "
                "it, withdraw it and send another.",
                game=game.id,
            )
        )


def change_options(locked: LockedGame, options: Options, by: int | None) -> None:
    """Gives a lobby new options, and asks again whoever sat down under other terms."""
    game, before = locked.game, locked.game.options.terms
    game.options = options
    outlast_start(locked)
    locked.refresh_posts()
    if options.terms == before:
        return
    for seat in game.people:
        seat.terms = None if seat.user_id == by else seat.terms or before
    game.setup = replace(game.setup, edition=game.setup.edition + 1)
    if asked := ids(unready(game)):
        locked.owe(PostKind.ALERT, asked, TermsChanged(game.setup.edition))


def outlast_start(locked: LockedGame) -> None:
    """Keeps a lobby from expiring until a day after its set start."""
    if at := locked.game.options.start.at:
        locked.set_clock(replace(locked.clock, deadline=max(locked.clock.deadline, at + DAY)))
