"""A player's own turn: looking at the board, drawing, undoing and finishing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bot.host.actor import Actor, Refused
from bot.host.games import Host, no_such_game
from bot.host.lookup import require_seat
from bot.host.play import lessons
from bot.host.play.alarms import awaited
from bot.host.play.leaving import require_still_seated
from bot.host.play.locked_game import Table
from bot.host.replay import public, turn_of
from bot.host.times.durations import DAY
from bot.model.levels import Level
from bot.store.models import Game, Hold, Kind, Person, Seat, Status
from rules import Longest, Resign, RulesError, Turn, read_moves, write_moves
from rules.moves import Moves

COMPUTER_WAIT = 20
"""Seconds that a finished player's panel waits for a computer, rather than ask for another tap."""


class Stamp(NamedTuple):
    """What the board was when a button was drawn."""

    round: int
    revision: int


@dataclass(frozen=True, slots=True)
class Desk:
    """All that one player may see: the public game, and their own draft."""

    game: Game
    seat: Seat
    person: Person
    turn: Turn | None
    """None unless they are in a round."""

    @property
    def stamp(self) -> Stamp:
        return Stamp(self.game.round, self.seat.revision)


Action = Callable[[Table, Seat, Turn], None]


def _desk(game: Game, seat: Seat, person: Person) -> Desk:
    playing = game.status == Status.PLAYING and not seat.left
    return Desk(public(game), seat, person, turn_of(game, seat) if playing else None)


async def peek(host: Host, actor: Actor, game_id: int) -> tuple[Desk, bool]:
    """The desk, and whether it is the one last opened here. Changes nothing."""
    async with host.store.read() as transaction:
        game = await transaction.games.get(game_id)
        person, opened = await transaction.people.here(actor.user_id, actor.channel_id)
    if game is None:
        raise no_such_game(game_id)
    return _desk(game, require_seat(game, actor), person), opened == game_id


async def look(host: Host, actor: Actor, game_id: int, *, check_posts: bool = False) -> Desk:
    """Open a board. `check_posts` also has the game's post sent again if it is missing."""
    desk, opened = await peek(host, actor, game_id)
    seat, game = desk.seat, desk.game
    unseen = game.kind == Kind.TABLE and seat.seen_round != game.round
    idle = host.now() - game.active_at > DAY
    absent = desk.turn and (unseen or idle or seat.away or seat.overtaken or game.hold == Hold.ASLEEP)
    if opened and not absent and not (check_posts and desk.game.open):
        return desk
    async with host.table(game_id) as table:
        seat = require_seat(table.game, actor)
        await table.transaction.people.note_opened(actor.user_id, actor.channel_id, game_id)
        if table.game.status == Status.PLAYING and not seat.left:
            table.note_presence(seat)
        if check_posts:
            table.refresh_posts()
        return _desk(table.game, seat, desk.person)


async def act(host: Host, actor: Actor, game_id: int, stamp: Stamp | None, action: Action) -> Desk:
    """One change to a draft. A button brings its stamp; a command acts on the board as it is."""
    async with host.table(game_id) as table:
        game = table.game
        seat = require_seat(game, actor)
        table.require_playing()
        require_still_seated(game, seat)
        if stamp:
            check_stamp(game, seat, stamp)
        person, opened = await table.transaction.people.here(actor.user_id, actor.channel_id)
        if opened != game_id:
            await table.transaction.people.note_opened(actor.user_id, actor.channel_id, game_id)
        table.note_presence(seat)
        try:
            action(table, seat, turn_of(game, seat))
        except RulesError as error:
            raise Refused(str(error)) from None
        return _desk(game, seat, person)


def check_stamp(game: Game, seat: Seat, stamp: Stamp) -> None:
    if stamp.round != game.round:
        raise Refused(f"Round {stamp.round} has closed, so that tap changed nothing.")
    if stamp.revision != seat.revision:
        raise Refused("That button was for an earlier view of your board, so it changed nothing.")


def draw(moves: Moves) -> Action:
    def action(table: Table, seat: Seat, turn: Turn) -> None:
        _require_drafting(seat)
        if table.game.kind == Kind.TUTORIAL:
            lessons.check(turn, moves)
        table.set_draft(seat, turn.play_all(moves))

    return action


def read(text: str) -> Moves:
    try:
        moves = read_moves(text)
    except RulesError as error:
        raise Refused(str(error)) from None
    if not moves:
        raise Refused("Give at least one move: a space and a tile, such as B1 H.H.")
    if Resign() in moves:
        raise Refused("To leave a game, use /rail leave.")
    return moves


async def command(host: Host, actor: Actor, game_id: int, action: Action) -> Desk:
    """A command has no stamp, so the first after a missed deadline may be meant for the round that closed."""
    desk, _ = await peek(host, actor, game_id)
    if desk.turn and desk.seat.overtaken:
        await look(host, actor, game_id)
        raise Refused(
            f"Round {desk.game.round - 1} closed before you were done, so that changed nothing. This is "
            f"round {desk.game.round}, with new dice: send it again if it was meant for this one."
        )
    return await act(host, actor, game_id, None, action)


def undo(table: Table, seat: Seat, turn: Turn) -> None:
    """Take back Done, or else the last move."""
    if not seat.done and not turn.moves:
        raise Refused("There is nothing to undo this round, and earlier rounds are never erased.")
    table.set_draft(seat, turn if seat.done else turn.rewound(len(turn.moves) - 1))


def reset(table: Table, seat: Seat, turn: Turn) -> None:
    table.set_draft(seat, turn.rewound())


def finish(table: Table, seat: Seat, turn: Turn) -> None:
    _require_drafting(seat)
    if reason := turn.unfinished():
        raise Refused(f"Your turn cannot end yet. {reason}")
    table.set_draft(seat, turn, done=True)
    table.move_on(present=seat.user_id)


def only_computers(desk: Desk) -> bool:
    """Whether the round waits for computers, and for nobody else."""
    waiting = awaited(desk.game)
    return bool(desk.turn and waiting) and all(seat.level for seat in waiting)


async def await_computers(host: Host, actor: Actor, desk: Desk) -> Desk:
    if not only_computers(desk):
        return desk
    await host.chores.wait(("think", desk.game.id), COMPUTER_WAIT)
    return (await peek(host, actor, desk.game.id))[0]


async def hint(host: Host, actor: Actor, game_id: int, stamp: Stamp) -> Desk:
    """Think of a way to finish the draft, and keep it in the seat's `hint`.

    Only the expert's hints count, and only those that draw something.
    """
    desk, _ = await peek(host, actor, game_id)
    if not desk.game.hints or not desk.turn:
        raise Refused(f"Game {game_id} has no hints to give.")
    check_stamp(desk.game, desk.seat, stamp)
    _require_drafting(desk.seat)
    if desk.seat.hint and not desk.seat.hint_by_easy:
        return desk
    thought = await host.thinker.finish_turn(
        desk.turn, Level.EXPERT, Longest(desk.game.longest), asker=actor.user_id
    )
    suggested = write_moves(thought.turn.moves[len(desk.turn.moves) :])

    def keep(table: Table, seat: Seat, turn: Turn) -> None:
        if not seat.hint or seat.hint_by_easy:  # Or a doubled tap would count twice.
            seat.hint, seat.hint_by_easy = suggested, thought.level != Level.EXPERT
            seat.hints += bool(suggested) and not seat.hint_by_easy

    return await act(host, actor, game_id, stamp, keep)


def take_hint(table: Table, seat: Seat, turn: Turn) -> None:
    if not seat.hint:
        raise Refused("That hint no longer applies. Ask for another.")
    draw(read_moves(seat.hint))(table, seat, turn)


def _require_drafting(seat: Seat) -> None:
    if seat.done:
        raise Refused("You are done with this round. Undo takes that back, until the round closes.")
