"""A game inside one transaction: its rounds, its clock, and the posts that they cause."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from random import Random

from bot.ai import easy
from bot.host.play.alarms import alarm_inputs, next_alarm, round_length, to_remind
from bot.host.replay import close_round, read_roll, turn_of
from bot.host.results.ranking import results_of
from bot.model.errors import Advice, Damaged, Refused
from bot.model.events import Event, FellAsleep, Finished, HostChanged, WentAway, Woken
from bot.model.game import Hold, LastClock, Seat, Status
from bot.model.levels import Level
from bot.model.numbers import HOUR, MINUTE
from bot.model.posts import Owner, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredPost, StoredSeat
from rules import Resign, Turn, write_moves
from rules.game import Game as Rounds
from rules.phrases import _

MISSES_UNTIL_AWAY = 2
THINK_AGAIN = 30
"""Seconds after which a computer is asked again, in case the process that was asking has died."""
SLOW_PACE = HOUR
"""From this pace on, players are not watching the channel."""


def ids(seats: Iterable[Seat]) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.user_id)


class LockedGame:
    def __init__(self, game: StoredGame, transaction: Transaction, now: int, dice: Random) -> None:
        self.game = game
        self.transaction = transaction
        self.now = now
        self.owed: list[StoredPost] = []
        self.posts_outdated = False
        self.wants_thought = False
        self.status_before = game.status
        self._dice = dice
        self._alarm_inputs = alarm_inputs(game)

    # Posts

    def owe(self, kind: PostKind, users: tuple[int, ...] = (), event: Event | None = None) -> None:
        if self.game.traits.posted:
            self.owed.append(
                StoredPost(
                    Owner.game(self.game.id), kind, self.game.round, users, event=event, due_at=self.now
                )
            )

    def announce(self, event: Event, users: tuple[int, ...] = ()) -> None:
        self.refresh_posts()
        if self.game.traits.shared and self.game.round:
            self.owe(PostKind.NOTICE, users, event)

    def refresh_posts(self) -> None:
        self.posts_outdated = self.game.traits.posted

    def told_of_the_end(self, present: int | None) -> tuple[int, ...]:
        game = self.game
        slow = game.traits.clocked and (game.pace is None or game.pace >= SLOW_PACE)
        return tuple(user for user in ids(game.people) if slow and user != present)

    # The clock

    @property
    def time_left(self) -> int | None:
        game = self.game
        return game.time_left if game.deadline is None else max(game.deadline - self.now, 0)

    def set_time_left(self, seconds: int | None) -> None:
        game = self.game
        game.deadline, game.time_left = None, seconds
        self.sync_clock()
        # A few minutes more are not worth a second reminder.
        if seconds and seconds >= round_length(game) * 7 // 24:
            self.renew_reminders()

    def renew_reminders(self) -> None:
        self.game.reminded = False
        for seat in self.game.seats:
            seat.reminded_early = False

    def sync_clock(self) -> None:
        """Stop the clock while the game is held or its channel is out of reach, and run it otherwise."""
        game = self.game
        if game.status != Status.PLAYING:
            return
        if game.hold or game.trouble:
            if game.deadline is not None:
                game.time_left, game.clock_from = max(game.deadline - self.now, MINUTE), self.now
                game.deadline = None
        elif game.time_left is not None:
            game.deadline, game.clock_from = self.now + game.time_left, self.now
            game.time_left = None

    def replan_alarm(self) -> None:
        self._alarm_inputs = None

    async def set_alarm(self) -> None:
        game = self.game
        if alarm_inputs(game) != self._alarm_inputs:
            people = await self.transaction.people.among(ids(to_remind(game)))
            game.alarm_at = next_alarm(game, people, self.now) if game.open else None

    # Seats

    def require_playing(self) -> None:
        game = self.game
        if game.status == Status.LOBBY:
            raise Refused(
                _("Game {game} has not started yet. Its host starts it from the lobby.", game=game.id)
            )
        if not game.open:
            raise Refused(_("Game {game} is over.", game=game.id), Advice.START_ANOTHER)

    def note_presence(self, seat: StoredSeat) -> None:
        """A player has acted: the table waits for them again, and wakes if it slept."""
        game = self.game
        seat.overtaken, seat.seen_round = False, game.round
        if abs(self.now - game.active_at) > HOUR:
            game.active_at = self.now
        if seat.away:
            seat.away = False
            self.refresh_posts()
        if game.hold == Hold.ASLEEP:
            game.hold, game.round_opened_at, game.last_clock = Hold.NONE, self.now, LastClock.NONE
            self.set_time_left(game.pace and max(game.pace, game.time_left or 0))
            self.announce(Woken(seat.number))
        self._replace_absent_host()

    def set_draft(self, seat: StoredSeat, turn: Turn, *, done: bool = False) -> None:
        if seat.done != done and self.game.traits.shared:
            self.refresh_posts()
        seat.draft, seat.done, seat.hint = write_moves(turn.moves), done, ""
        seat.revision += 1

    def unseat(self, seat: StoredSeat) -> None:
        """Someone leaves a game in play. Their board stands as the last round left it."""
        game = self.game
        seat.left, seat.done, seat.hint, seat.draft = True, False, "", str(Resign())
        seat.stand_ins = tuple(round for round in seat.stand_ins if round < game.round)
        seat.revision += 1
        self.refresh_posts()
        self.close_proposal()
        if game.host_id == seat.user_id and game.people:
            game.host_id = min(game.people, key=lambda other: other.away).user_id

    def make_host(self, seat: StoredSeat) -> None:
        self.game.host_id = seat.user_id
        self.announce(HostChanged(seat.number))

    def _replace_absent_host(self) -> None:
        host = self.game.seat_of(self.game.host_id)
        if (not host or host.away) and (here := [seat for seat in self.game.people if not seat.away]):
            self.make_host(min(here, key=lambda seat: seat.missed))

    def close_proposal(self) -> None:
        """Agreement is given to the table as it stands, so it lapses when that changes."""
        if self.game.proposal and self.game.proposal.open:
            self.game.proposal = replace(self.game.proposal, open=False)
            self.refresh_posts()

    # Rounds

    def open_round(self, rounds: Rounds, *, present: int | None = None) -> None:
        """Roll. The person `present` has just acted, and needs no ping."""
        game = self.game
        roll = read_roll(game, game.deal[game.round]) if game.deal else rounds.variant.roll(self._dice)
        rounds = rounds.open_round(roll)
        game.rolls, game.round = (*game.rolls, str(roll)), rounds.round
        game.round_opened_at, game.last_clock = self.now, LastClock.NONE
        for index, seat in enumerate(game.seats):
            if seat.level == Level.EASY and rounds.playing(index):
                self.set_draft(seat, easy.finish_turn(rounds.turn(index)), done=True)
        self.wants_thought = any(seat.level for seat in game.awaited)
        game.think_at = self.now + THINK_AGAIN if self.wants_thought else None
        self.set_time_left(game.pace)
        self.refresh_posts()
        if game.traits.shared:
            self.owe(PostKind.ROUND, tuple(user for user in ids(game.awaited) if user != present))
        elif game.round == 1:
            self.owe(PostKind.SOLO)

    def move_on(self, *, present: int | None = None) -> None:
        """Close the round if nobody is left to wait for."""
        if not self._sleep_if_deserted() and not self.game.awaited:
            self.close_round(present=present)

    def close_round(self, *, present: int | None = None) -> None:
        game, were_here = self.game, [seat for seat in self.game.people if not seat.away]
        for seat in game.seats:
            if seat.done:
                seat.missed = 0
            elif not seat.left:
                self._stand_in(seat)
        rounds = close_round(game)
        for seat in game.seats:
            if not seat.left or seat.draft:
                seat.turns += (seat.draft,)
            seat.draft, seat.hint, seat.done = "", "", False
        self.close_proposal()
        if rounds.over or rounds.round == len(game.deal):
            self.stop(Status.FINISHED)
            self.owe(PostKind.RESULT, self.told_of_the_end(present), Finished())
            return
        self.open_round(rounds, present=present)
        if not self._sleep_if_deserted():
            if gone := ids([seat for seat in were_here if seat.away]):
                self.owe(PostKind.ALERT, gone, WentAway())
            self._replace_absent_host()

    def stop(self, status: Status) -> None:
        game = self.game
        game.status, game.hold = status, Hold.NONE
        game.deadline = game.time_left = game.think_at = None
        self.close_proposal()
        self.refresh_posts()
        self.replan_alarm()
        with suppress(Damaged):  # Such a game can only be ended, and that must work.
            game.results = results_of(game, self.now)

    def _stand_in(self, seat: StoredSeat) -> None:
        """Keep the draft, and finish it modestly. A whole turn that lacks only Done needs no stand-in."""
        turn, seat.overtaken = turn_of(self.game, seat), True
        seen = seat.seen_round == self.game.round or bool(turn.moves)
        if not seen or turn.unfinished():
            self.set_draft(seat, easy.finish_turn(turn, specials=False))
            seat.stand_ins += (self.game.round,)
        if not seat.level:
            seat.missed = 0 if seen else seat.missed + 1
            seat.away = not seen and (seat.away or seat.missed >= MISSES_UNTIL_AWAY)

    def _sleep_if_deserted(self) -> bool:
        game = self.game
        deserted = all(seat.away for seat in game.people)
        if deserted and not game.hold:
            game.hold = Hold.ASLEEP
            self.set_time_left(game.pace and max(game.pace, self.time_left or 0))
            self.refresh_posts()
            self.owe(PostKind.ALERT, ids(game.people), FellAsleep())
        return deserted
