"""A game inside one transaction: its rounds, its clock, and the posts that they cause."""

from random import Random
from typing import Any

from bot.ai import easy
from bot.ai.levels import Level
from bot.host.actor import Refused
from bot.host.pace import MINUTE
from bot.host.records import turn_of, variant_of
from bot.store.database import Transaction
from bot.store.models import POSTED, Game, Hold, Kind, Post, PostKind, Seat, Status
from rules import Resign, Turn, write_moves

MISSES_UNTIL_AWAY = 2
THINK_AGAIN = 30
"""Seconds after which a computer is asked again, in case the process that was asking has died."""


def reminder_at(game: Game) -> int | None:
    """With a quarter of the round left."""
    if game.deadline is None or game.pace is None or game.reminded or game.status != Status.PLAYING:
        return None
    return game.deadline - game.pace // 4


def awaited(game: Game) -> list[Seat]:
    """The seats that the open round is waiting for."""
    return [seat for seat in game.seats if not (seat.done or seat.left or seat.away)]


def ids(seats: list[Seat]) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.user_id)


class Table:
    def __init__(self, game: Game, transaction: Transaction, now: int, dice: Random) -> None:
        self.game = game
        self.transaction = transaction
        self.now = now
        self.owed: list[Post] = []
        self.posts_outdated = False
        self.wants_thought = False
        self._dice = dice

    # Posts

    def owe(self, kind: PostKind, users: tuple[int, ...] = (), **detail: Any) -> None:
        if self.game.kind in POSTED:
            self.owed.append(Post(self.game.id, kind, self.now, self.game.round, users, detail=detail))

    def announce(self, event: str, **detail: Any) -> None:
        """Tell the table. Details name seats by number, so that no name is stored twice."""
        self.refresh_posts()
        if self.game.kind == Kind.TABLE and self.game.round:
            self.owe(PostKind.NOTICE, event=event, **detail)

    def refresh_posts(self) -> None:
        self.posts_outdated = self.game.kind in POSTED

    # The clock

    def start_clock(self) -> None:
        """Give the round its whole time, from now."""
        self.game.deadline, self.game.time_left = None, self.game.pace
        self.sync_clock()

    def sync_clock(self) -> None:
        """Stop the clock while the game is held or its channel is out of reach, and run it otherwise."""
        game = self.game
        if game.status != Status.PLAYING:
            return
        if game.hold or game.trouble:
            if game.deadline is not None:
                game.time_left = max(game.deadline - self.now, MINUTE)
                game.deadline = None
        elif game.time_left is not None:
            game.deadline, game.clock_from = self.now + game.time_left, self.now
            game.time_left = None

    def set_alarm(self) -> None:
        game = self.game
        game.alarm_at = min(filter(None, (game.deadline, reminder_at(game), game.think_at)), default=None)

    # Seats

    def require_playing(self) -> None:
        game = self.game
        if game.status == Status.LOBBY:
            raise Refused(f"Game {game.id} has not started yet. Its host starts it from the lobby.")
        if not game.open:
            raise Refused(f"Game {game.id} is over. /rail new or /rail solo starts another.")

    def note_presence(self, seat: Seat) -> None:
        """A player has acted: the table waits for them again, and wakes if it slept."""
        seat.overtaken = False
        if seat.away:
            seat.away = False
            self.refresh_posts()
        if self.game.hold == Hold.ASLEEP:
            self.game.hold = ""
            self.start_clock()
            self.announce("woken", seat=seat.number)

    def set_draft(self, seat: Seat, turn: Turn, *, done: bool = False) -> None:
        if seat.done != done and self.game.kind == Kind.TABLE:
            self.refresh_posts()
        seat.draft, seat.done, seat.hint = write_moves(turn.moves), done, ""
        seat.revision += 1

    def unseat(self, seat: Seat) -> None:
        """Someone leaves a game in play. Their board stands as the last round left it."""
        game = self.game
        seat.left, seat.done, seat.hint, seat.draft = True, False, "", str(Resign())
        seat.revision += 1
        self.refresh_posts()
        if game.host_id == seat.user_id and game.people:
            game.host_id = min(game.people, key=lambda other: other.away).user_id

    # Rounds

    def open_round(self, *, present: int | None = None) -> None:
        """Roll. The person `present` has just acted, and needs no ping."""
        game = self.game
        roll = game.deal[game.round] if game.deal else str(variant_of(game).roll(self._dice))
        game.rolls, game.round, game.reminded = (*game.rolls, roll), game.round + 1, False
        for seat in game.seats:
            if seat.level == Level.EASY and not seat.left:
                self.set_draft(seat, easy.finish_turn(turn_of(game, seat)), done=True)
        self.wants_thought = any(seat.level for seat in awaited(game))
        game.think_at = self.now + THINK_AGAIN if self.wants_thought else None
        self.start_clock()
        self.refresh_posts()
        if game.kind == Kind.TABLE:
            self.owe(PostKind.ROUND, tuple(user for user in ids(awaited(game)) if user != present))
        elif game.round == 1:
            self.owe(PostKind.SOLO)
        self._sleep_if_deserted()

    def move_on(self, *, present: int | None = None) -> None:
        """Close the round if nobody is left to wait for."""
        if not self._sleep_if_deserted() and not awaited(self.game):
            self.close_round(present=present)

    def close_round(self, *, present: int | None = None) -> None:
        game = self.game
        for seat in game.seats:
            if seat.done:
                seat.missed = 0
            elif not seat.left:
                self._stand_in(seat)
            if not seat.left or seat.draft:
                seat.turns += (seat.draft,)
            seat.draft, seat.hint, seat.done = "", "", False
        if game.round < (len(game.deal) or variant_of(game).rounds):
            self.open_round(present=present)
        else:
            self.stop(Status.FINISHED)
            self.owe(PostKind.RESULT)

    def stop(self, status: Status) -> None:
        game = self.game
        game.status, game.hold = status, ""
        game.deadline = game.time_left = game.think_at = None
        self.refresh_posts()

    def _stand_in(self, seat: Seat) -> None:
        """Keep the draft, and finish it modestly. A whole turn that lacks only Done is no miss."""
        turn, seat.overtaken = turn_of(self.game, seat), True
        if turn.moves and not turn.unfinished():
            seat.missed = 0
            return
        self.set_draft(seat, easy.finish_turn(turn, specials=False))
        if not seat.level:
            seat.stand_ins += (self.game.round,)
            seat.missed += 1
            seat.away = seat.missed >= MISSES_UNTIL_AWAY

    def _sleep_if_deserted(self) -> bool:
        game = self.game
        deserted = all(seat.away for seat in game.people)
        if deserted and not game.hold:
            game.hold = Hold.ASLEEP
            self.sync_clock()
            self.refresh_posts()
        return deserted
