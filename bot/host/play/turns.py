"""A player's own turn: looking at the board, drawing, undoing and finishing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.ai.thinker import Thinker
from bot.host.access import require_seat, require_still_seated
from bot.host.actor import Actor
from bot.host.games import Games, no_such_game
from bot.host.owed_work import TellOfHoliday
from bot.host.play import holidays, lessons
from bot.host.play.locked_game import LockedGame
from bot.host.play.rounds import move_on
from bot.host.replay import require_sound, turn_of
from bot.model.errors import Advice, Refused
from bot.model.game import GameView, SeatView, Status
from bot.model.levels import Level
from bot.model.numbers import DAY
from bot.model.preferences import Person
from bot.store.games import Visit
from bot.store.models import StoredGame, StoredSeat
from rules import Longest, Resign, RulesError, Space, Turn, read_moves, write_moves
from rules.moves import Moves
from rules.phrases import _
from rules.turn import play_batch


class Stamp(NamedTuple):
    """The round and revision of the board on which a player acted."""

    round: int
    revision: int


@dataclass(frozen=True, slots=True)
class PlayerView:
    """All that one player may see: the game's view, and their own draft and hint."""

    game: GameView
    seat: SeatView
    stamp: Stamp
    text_boards: bool
    turn: Turn | None
    """None unless they are in a round."""
    hint: Moves
    hint_by_easy: bool
    overtaken: bool = False
    """True if the last round closed before they were done, and they have not opened their board since."""
    taken_back: Moves = ()
    """The moves that the change just made took out of their draft."""


Action = Callable[[LockedGame, StoredSeat, Turn], None]


def _view(game: StoredGame, seat: StoredSeat, person: Person) -> PlayerView:
    turn = turn_of(game, seat) if game.status == Status.PLAYING and not seat.left else None
    view, stamp = game.view(), Stamp(game.round_of(seat), seat.revision)
    hint = read_moves(seat.hint) if turn and seat.hint else ()
    return PlayerView(
        view,
        view.seats[game.seats.index(seat)],
        stamp,
        person.text_boards,
        turn,
        hint,
        seat.hint_by_easy,
        seat.overtaken,
    )


async def _load(games: Games, actor: Actor, game_id: int) -> tuple[Visit, StoredSeat]:
    async with games.read(one_statement=True) as transaction:
        visit = await transaction.games.visit(game_id, actor.user_id, actor.channel_id)
    if visit is None:
        raise no_such_game(game_id)
    return visit, require_seat(visit.game, actor)


async def peek(games: Games, actor: Actor, game_id: int) -> PlayerView:
    """Read a player's board without counting that as their opening it."""
    visit, seat = await _load(games, actor, game_id)
    return _view(visit.game, seat, visit.person)


async def look(games: Games, actor: Actor, game_id: int, *, check_posts: bool = False) -> PlayerView:
    """Open a board. `check_posts` also has the game's post sent again if it is missing."""
    (game, person, opened), seat = await _load(games, actor, game_id)
    unseen = game.traits.clocked and seat.seen_round != game.round
    idle = games.now() - game.active_at > DAY
    absent = unseen or idle or seat.away or seat.overtaken or game.asleep
    if opened and not (game.open and (check_posts or (absent and not seat.left))):
        return _view(game, seat, person)
    async with games.lock(game_id) as locked:
        seat = require_seat(locked.game, actor)
        await locked.transaction.people.note_opened(actor.user_id, actor.channel_id, game_id)
        if locked.game.status == Status.PLAYING and not seat.left:
            locked.note_presence(seat)
        if check_posts:
            locked.refresh_posts()
        return _view(locked.game, seat, person)


async def act(games: Games, actor: Actor, game_id: int, stamp: Stamp | None, action: Action) -> PlayerView:
    """Make one change to a draft. It is refused if the board has changed since `stamp`, if one is given."""
    async with games.change() as changes:
        visit = await changes.transaction.games.visit(game_id, actor.user_id, actor.channel_id, lock=True)
        if visit is None:
            raise no_such_game(game_id)
        game, person, opened = visit
        require_sound(game)
        locked, seat = changes.hold(game), require_seat(game, actor)
        locked.require_playing()
        require_still_seated(game, seat)
        if stamp:
            check_stamp(Stamp(game.round_of(seat), seat.revision), stamp)
        if not opened:
            await locked.transaction.people.note_opened(actor.user_id, actor.channel_id, game_id)
        locked.note_presence(seat)
        if back := game.traits.clocked and person.holiday_until(locked.now):
            await holidays.set_end(locked.transaction, actor.user_id, locked.now, locked.now)
            locked.set_holiday(seat, 0)
        before = turn_of(game, seat)
        try:
            action(locked, seat, before)
        except RulesError as error:
            raise Refused(error.phrase) from None
        if seat.done:
            await move_on(locked, present=seat.user_id)
    if back:
        games.owed_work.append(TellOfHoliday(actor.user_id))
    player = _view(game, seat, person)
    if not player.turn or player.turn.round != before.round:
        return player
    return replace(player, taken_back=tuple(move for move in before.moves if move not in player.turn.moves))


def check_stamp(current: Stamp, tapped: Stamp) -> None:
    if tapped.round != current.round:
        raise Refused(_("Round {round} has closed, so that tap changed nothing.", round=tapped.round))
    if tapped.revision != current.revision:
        raise Refused(_("That button was for an earlier view of your board, so it changed nothing."))


def draw(moves: Moves) -> Action:
    def action(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
        _require_drafting(seat.done)
        after = play_batch(turn, moves)
        if locked.game.traits.guided:
            lessons.check(turn, moves)
        locked.set_draft(seat, after)

    return action


def lift(space: Space, instead: Moves = ()) -> Action:
    """Lift a tile of this turn, and perhaps play other moves in its place. The rest stay where legal."""

    def action(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
        _require_drafting(seat.done)
        after = turn.lifted(space, instead)
        if locked.game.traits.guided:
            lessons.check(turn.rewound(), after.moves)
        locked.set_draft(seat, after)

    return action


def read(text: str) -> Moves:
    try:
        moves = read_moves(text)
    except RulesError as error:
        raise Refused(error.phrase) from None
    if not moves:
        raise Refused(_("Give at least one move: a space and a tile, such as B1 H.H."))
    if Resign() in moves:
        raise Refused(advice=Advice.LEAVE)
    return moves


async def command(games: Games, actor: Actor, game_id: int, action: Action) -> PlayerView:
    """Act on a typed command. The first after a missed deadline is refused: it may be for the old round."""
    (game, *_rest), seat = await _load(games, actor, game_id)
    if game.open and not seat.left and seat.overtaken:
        await look(games, actor, game_id)
        raise Refused(
            _(
                "Round {closed} closed before you were done, so that changed nothing. This is round "
                "{round}, with new dice: send it again if it was meant for this one.",
                closed=game.round - 1,
                round=game.round,
            )
        )
    return await act(games, actor, game_id, None, action)


def undo(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
    """Take back Done, or else the last move."""
    if not seat.done and not turn.moves:
        raise Refused(_("There is nothing to undo this round, and earlier rounds are never erased."))
    locked.set_draft(seat, turn if seat.done else turn.rewound(len(turn.moves) - 1))


def reset(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
    locked.set_draft(seat, turn.rewound())


def finish(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
    _require_drafting(seat.done)
    if reason := turn.unfinished():
        raise Refused(_("Your turn cannot end yet. {reason}", reason=reason))
    if locked.game.traits.guided:
        lessons.check_done(turn)
    locked.set_draft(seat, turn, done=True)


async def hint(games: Games, thinker: Thinker, actor: Actor, game_id: int, stamp: Stamp) -> PlayerView:
    """Think of a way to finish the draft, and keep it in the seat's `hint`.

    Only the expert's hints count, and only those that draw something.
    """
    player = await peek(games, actor, game_id)
    if not player.game.options.hints or not player.turn:
        raise Refused(_("Game {game} has no hints to give.", game=game_id))
    check_stamp(player.stamp, stamp)
    _require_drafting(player.seat.done)
    if player.hint and not player.hint_by_easy:
        return player
    thought = await thinker.finish_turn(
        player.turn, Level.EXPERT, Longest(player.game.longest), asker=actor.user_id
    )
    suggested = write_moves(thought.turn.moves[len(player.turn.moves) :])

    def keep(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
        if not seat.hint or seat.hint_by_easy:  # Or a doubled tap would count twice.
            seat.hint, seat.hint_by_easy = suggested, thought.level != Level.EXPERT
            seat.hints += bool(suggested) and not seat.hint_by_easy

    return await act(games, actor, game_id, stamp, keep)


def why_no_hint(player: PlayerView) -> str:
    """What to tell a player whose hint came back empty."""
    if player.hint_by_easy:
        return _("💡 The expert is not to be had just now. Easy would draw nothing more.")
    return _("💡 The expert would draw nothing more. That is not counted as a hint.")


def take_hint(locked: LockedGame, seat: StoredSeat, turn: Turn) -> None:
    if not seat.hint:
        raise Refused(_("That hint no longer applies. Ask for another."))
    draw(read_moves(seat.hint))(locked, seat, turn)


def _require_drafting(done: bool) -> None:
    if done:
        raise Refused(_("You are done with this round. Until it closes, Change my turn reopens it."))
