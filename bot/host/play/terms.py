"""Nobody plays a game other than the one that they sat down for: a change waits for them to accept it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.host.play.locked_game import LockedGame, ids
from bot.model.errors import Refused
from bot.model.game import AnyGame, Game, S, Status
from bot.model.lobby_events import TermsChanged
from bot.model.numbers import MINUTE
from bot.model.posts import PostKind
from bot.model.table_setup import Admission, Terms
from rules.phrases import _

PUNCTUAL = 5 * MINUTE
"""A start this near its set time catches nobody out."""


def terms_of(game: AnyGame) -> Terms:
    return Terms(game.variant, game.pace, game.starts_at, game.setup.holidays)


def shortens(old: int | None, new: int | None) -> bool:
    return new is not None and (old is None or new < old)


def catches_out(old: Terms, new: Terms) -> bool:
    moved = old.starts_at is not None and abs(old.starts_at - (new.starts_at or 0)) > PUNCTUAL
    stricter = shortens(old.pace, new.pace) or (old.holidays and not new.holidays)
    return moved or stricter or old.variant != new.variant


def unready(game: Game[S], *, but: int | None = None) -> list[S]:
    """Those who have yet to accept a change."""
    now = terms_of(game)
    return [
        seat for seat in game.people if seat.terms and seat.user_id != but and catches_out(seat.terms, now)
    ]


def would_ask(game: AnyGame, new: Terms, by: int) -> bool:
    old = terms_of(game)
    others = (seat for seat in game.people if seat.user_id != by)
    return not game.round and new != old and any(catches_out(seat.terms or old, new) for seat in others)


def too_early(game: Game[S], now: int, *, but: int) -> list[S]:
    """Those who expect the set time, if that is not yet."""
    early = game.starts_at and game.starts_at - now > PUNCTUAL
    return [seat for seat in game.people if seat.user_id != but] if early else []


def is_challenge(game: AnyGame) -> bool:
    return game.setup.admission == Admission.CHALLENGE


def refuse_if_challenge(game: AnyGame) -> None:
    if is_challenge(game) and game.status == Status.LOBBY:
        raise Refused(
            _(
                "Game {game} is a challenge, which starts as it stands once it is accepted. To change "
                "it, withdraw it and send another.",
                game=game.id,
            )
        )


@contextmanager
def changing(locked: LockedGame, by: int | None) -> Iterator[None]:
    """Around any change to a lobby's terms. It asks those whom the change would catch out."""
    game, before = locked.game, terms_of(locked.game)
    refuse_if_challenge(game)
    yield
    locked.refresh_posts()
    if game.status != Status.LOBBY or terms_of(game) == before:
        return
    for seat in game.people:
        seat.terms = None if seat.user_id == by else seat.terms or before
    game.setup = replace(game.setup, edition=game.setup.edition + 1)
    if asked := ids(unready(game)):
        locked.owe(PostKind.ALERT, asked, TermsChanged(game.setup.edition))
