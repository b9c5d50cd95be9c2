"""A person's games, by opponent and deadline: `/rail games`, and the direct message of those that wait."""

from collections.abc import Sequence

from bot.chat.buttons import MAIN, MOST_ROWS, ROW, Button, in_rows, tap
from bot.chat.forms import MOST_OPTIONS, Select
from bot.chat.game_status import PLAY_DAILY, game_label, stage
from bot.chat.message import Message
from bot.chat.shortcuts import HOME, PLAY_SOMEONE, SOLO
from bot.chat.text import (
    bold,
    channel_link,
    clip,
    dotted,
    game_name,
    game_title,
    lines,
    person,
    relative,
    spaced,
)
from bot.model.game import GameView, Seat, Status
from rules.phrases import Phrase, _, _n, all_of, commas

_IN_FULL, _AN_EMBED, _MOST_GAMES = ROW * MOST_ROWS, 13, 50
_NAMED, _SHORT_NAME = 2, 16


def waiting_list(games: Sequence[GameView], user_id: int) -> Message:
    """The direct message of the games that wait. A phone's notification shows only its first line."""
    message = _listing(games, user_id)
    message.content = _n(
        "**{count} game waits for you**, with {players}.",
        "**{count} games wait for you**, with {players}.",
        len(games),
        players=_named([name for game in games for name in _opponents(game, user_id)]) or _("nobody else"),
    )
    return message


def my_games(games: Sequence[GameView], user_id: int) -> Message:
    if not games:
        return Message(_("You have no open games."), [[PLAY_SOMEONE, SOLO], [PLAY_DAILY, HOME]])
    message = _listing(games[:_MOST_GAMES], user_id, _("Your games"))
    if len(message.rows) < MOST_ROWS:
        labels = {str(game.id): game_label(game) for game in games[:MOST_OPTIONS]}
        message.selects = (Select(_("See a game, or leave it"), tap("pick-table"), labels),)
    if len(message.rows) < MOST_ROWS - 1:
        message.rows.append([HOME])
    if (unlisted := len(games) - _MOST_GAMES) > 0:
        message.content = _n(
            "{count} idle game not listed. `/rail board game:` opens it.",
            "{count} idle games not listed. `/rail board game:` opens any of them.",
            unlisted,
        )
    return message


def _listing(games: Sequence[GameView], user_id: int, title: str = "") -> Message:
    ordered = sorted(games, key=lambda game: (not is_my_turn(game, user_id), game.deadline or float("inf")))
    full, rest = ordered[:_IN_FULL], ordered[_IN_FULL:]
    message = Message(rows=in_rows([_button(game, user_id) for game in full if is_my_turn(game, user_id)]))
    for start in range(0, len(full), _AN_EMBED):
        message.add(
            "" if start else title, lines(*(_entry(g, user_id) for g in full[start : start + _AN_EMBED]))
        )
    if rest:
        message.add(text=commas(spaced(_sign(game, user_id), game_name(game.id)) for game in rest))
    return message


def is_my_turn(game: GameView, user_id: int) -> bool:
    seat = game.seat_of(user_id)
    return game.status == Status.PLAYING and seat is not None and not seat.done


def _sign(game: GameView, user_id: int) -> str:
    return "🎲" if is_my_turn(game, user_id) else "⏳"


def _entry(game: GameView, user_id: int) -> Phrase:
    opponents = _named(_opponents(game, user_id))
    waiting = _("waiting for {number}", number=len(game.awaited)) if game.round else None
    heading = dotted(
        spaced(_sign(game, user_id), bold(opponents or game_title(game))),
        _("your turn") if is_my_turn(game, user_id) else waiting,
        _clock(game),
    )
    place = channel_link(game.channel_id) if game.guild_id else None
    return lines(heading, dotted(opponents and game_title(game), stage(game), place))


def _clock(game: GameView) -> str:
    if game.round and game.clock and not (game.deadline or game.closing):
        return _("asleep") if game.asleep else _("paused")
    return _("closes {when}", when=relative(game.deadline)) if game.deadline and game.round else ""


def _button(game: GameView, user_id: int) -> Button:
    first = next(iter(_opponents(game, user_id)), None)
    return Button(
        dotted(first, game_name(game.id)) if first else game_title(game), tap("open", game.id), MAIN
    )


def _opponents(game: GameView, user_id: int) -> list[str]:
    """The names of the others at the table, people before computers."""

    def short(seat: Seat) -> str:
        return clip(seat.name, _SHORT_NAME) if seat.user_id else game.name_of(seat)

    others = [seat for seat in game.seats if seat.user_id != user_id and not seat.left]
    return [short(seat) for seat in sorted(others, key=lambda seat: bool(seat.level))]


def _named(opponents: list[str]) -> str:
    found = [*map(person, dict.fromkeys(opponents))]
    if len(found) > _NAMED:
        found[_NAMED:] = [_n("{count} other", "{count} others", len(found) - _NAMED)]
    return all_of(found)
