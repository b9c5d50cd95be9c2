"""A game inside one transaction: its clock, its seats, and the posts that they cause."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from bot.host.delivery.upkeep import is_current
from bot.host.play import news
from bot.host.play.alarms import (
    alarm_inputs,
    fair_deadline,
    kept_open_for,
    next_alarm,
    round_length,
    to_remind,
)
from bot.model.errors import Advice, Refused
from bot.model.events import Event, HostChanged, KeptOpen, News, Woken
from bot.model.game import Hold, LastClock, Seat, Status
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.posts import Owner, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredPost, StoredSeat
from rules import Resign, Turn, write_moves
from rules.phrases import _

LONGEST_GRACE = DAY


def ids(seats: Iterable[Seat], *, but: int | None = None) -> tuple[int, ...]:
    return tuple(seat.user_id for seat in seats if seat.user_id and seat.user_id != but)


class LockedGame:
    def __init__(self, game: StoredGame, transaction: Transaction, now: int, dice: Random) -> None:
        self.game = game
        self.transaction = transaction
        self.now = now
        self.owed: list[StoredPost] = []
        self.posts_outdated = False
        self.wants_thought = False
        self.waits_for_its_cup = False
        self.status_before, self.round_before = game.status, game.round
        self.dice = dice
        self._seats_before = len(game.seats)
        self._alarm_inputs = alarm_inputs(game)
        self._announced: list[News] = []

    # Posts

    def owe(self, kind: PostKind, users: tuple[int, ...] = (), event: Event | None = None) -> None:
        if self.game.traits.posted:
            self.owed.append(
                StoredPost(
                    Owner.game(self.game.id), kind, self.game.round, users, event=event, due_at=self.now
                )
            )

    def announce(self, event: Event, users: tuple[int, ...] = ()) -> None:
        """Tell it on the round's post. An edit pings nobody, so `users` get an alert."""
        game = self.game
        self.refresh_posts()
        if game.round:
            self._announced.append(News(game.round, event))
            game.news = news.added(game.news, self._announced[-1])
        if game.traits.shared and game.round and users:
            self.owe(PostKind.ALERT, users, event)

    def carry_news(self) -> None:
        """Into the round that has just opened."""
        self.game.news = news.carried_into(self.game.round, self.game.news, self._announced)

    def refresh_posts(self) -> None:
        self.posts_outdated = self.game.traits.posted

    async def move(self, channel_id: int, parent_id: int | None) -> None:
        """To another channel, where the post that players use is sent afresh."""
        game, posts = self.game, self.transaction.posts
        game.channel_id, game.parent_id = channel_id, parent_id
        self.close_proposal()
        self.refresh_posts()
        for post in await posts.lock_queue(Owner.game(game.id)):
            if post.message_id and not post.direct:
                await posts.delete(post)
                if is_current(post, game):
                    self.owed.append(StoredPost(post.owner, post.kind, post.round, due_at=self.now))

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
            game.reminded = False
            for seat in game.seats:
                seat.reminded_early = False

    def sync_clock(self, *, present: int | None = None) -> None:
        """The clock runs unless the game is held, is out of its channel's reach, or waits for a holiday."""
        game = self.game
        if game.status != Status.PLAYING:
            return
        self._sync_waiting(present)
        if game.hold or (game.trouble and not game.traits.in_step) or game.waiting_since:
            if game.deadline is not None:
                game.time_left, game.clock_from = max(game.deadline - self.now, MINUTE), self.now
                game.deadline = None
        elif game.time_left is not None:
            game.deadline, game.clock_from = self.now + game.time_left, self.now
            game.time_left = None

    def set_holiday(self, seat: StoredSeat, until: int, *, present: bool = False) -> None:
        if seat.holiday_until != until:
            seat.holiday_until = until
            self.refresh_posts()
            self.sync_clock(present=seat.user_id if present else None)

    async def follow_holidays(self) -> None:
        """Before each save, since much can change whom the round is waiting for."""
        game = self.game
        seated = game.status != self.status_before or len(game.seats) > self._seats_before
        if seated and game.traits.clocked and game.status == Status.PLAYING:
            people = await self.transaction.people.among(ids(game.people))
            for seat in game.people:
                seat.holiday_until = people[seat.user_id].holiday_until(self.now) if seat.user_id else 0
        if game.waiting_since or any(seat.holiday_until for seat in game.seats):
            self.sync_clock()

    def _sync_waiting(self, present: int | None) -> None:
        game = self.game
        for seat in game.seats:
            if 0 < seat.holiday_until <= self.now:
                seat.holiday_until = 0
                self.refresh_posts()
        if game.waits_until and not game.waiting_since:
            game.waiting_since = self.now
            self.refresh_posts()
        elif game.waiting_since and not game.waits_until:
            waited, game.waiting_since = max(0, self.now - game.waiting_since), None
            game.round_opened_at = min(self.now, game.round_opened_at + waited)
            self.refresh_posts()
            if game.time_left is not None:
                # The others counted on the wait, so coming back early must not catch them out.
                self.set_time_left(max(game.time_left, min(waited, game.pace or 0)))
            if waited >= HOUR and (users := ids(game.awaited, but=present)):
                self.owe(PostKind.PING, users)

    def replan_alarm(self) -> None:
        self._alarm_inputs = None

    async def set_alarm(self) -> None:
        game = self.game
        if alarm_inputs(game) != self._alarm_inputs:
            people = await self.transaction.people.among(ids(kept_open_for(game) or to_remind(game)))
            if game.deadline and (fair := fair_deadline(game, people)) > game.deadline:
                self.set_time_left(fair - self.now)
                self.announce(KeptOpen())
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
        if game.hold == Hold.CLOSING:
            raise Refused(_("Round {round} has closed, so that changed nothing.", round=game.round))

    def note_presence(self, seat: StoredSeat) -> None:
        """A player has acted: the table waits for them again, and wakes if it slept."""
        game = self.game
        seat.overtaken, seat.seen_round, seat.grace_until = False, game.round, 0
        if abs(self.now - game.active_at) > HOUR:
            game.active_at = self.now
        if seat.away:
            seat.away = False
            self.refresh_posts()
        self.replace_absent_host()
        if game.hold == Hold.ASLEEP and not seat.late:
            self._wake(seat)

    def _wake(self, waker: StoredSeat) -> None:
        """Those who stopped no sooner than the waker start afresh too, or being first back would win."""
        game = self.game
        others = [seat for seat in game.people if seat is not waker and seat.missed <= waker.missed]
        for seat in others:
            seat.away, seat.missed = False, 0
        self.give_grace(others, LONGEST_GRACE)
        game.hold, game.round_opened_at, game.last_clock = Hold.NONE, self.now, LastClock.NONE
        self.set_time_left(game.pace and max(game.pace, game.time_left or 0))
        self.announce(Woken(waker.number), ids(others))

    def give_grace(self, seats: Iterable[StoredSeat], seconds: int) -> None:
        for seat in seats:
            seat.grace_until = max(seat.grace_until, self.now + min(seconds, LONGEST_GRACE))

    def set_draft(self, seat: StoredSeat, turn: Turn, *, done: bool = False) -> None:
        if seat.done != done and self.game.traits.shared:
            self.refresh_posts()
        seat.draft, seat.done, seat.hint = write_moves(turn.moves), done, ""
        seat.revision += 1

    def unseat(self, seat: StoredSeat) -> None:
        """Someone leaves a game in play. Their board stands as the last round left it."""
        game = self.game
        seat.left, seat.done, seat.hint, seat.draft = True, False, "", str(Resign())
        if game.round_of(seat) < game.round:
            seat.turns, seat.draft = (*seat.turns, seat.draft), ""
        seat.catching_up, seat.holiday_until = False, 0
        seat.stand_ins = tuple(round for round in seat.stand_ins if round < game.round)
        seat.revision += 1
        self.refresh_posts()
        if not seat.late:
            self.close_proposal()
        if game.host_id == seat.user_id and game.regulars:
            game.host_id = min(game.regulars, key=lambda other: other.away).user_id

    def free_seat(self, seat: StoredSeat) -> None:
        """Takes a seat that has been left out of the game, with all news of it, for someone else to have."""
        game = self.game
        game.seats.remove(seat)
        game.news = tuple(item for item in game.news if getattr(item.event, "seat", None) != seat.number)
        self.refresh_posts()

    def make_host(self, seat: StoredSeat) -> None:
        self.game.host_id = seat.user_id
        self.announce(HostChanged(seat.number))

    def replace_absent_host(self) -> None:
        host = self.game.seat_of(self.game.host_id)
        if (not host or host.away) and self.game.voters and not self.game.traits.in_step:
            self.make_host(min(self.game.voters, key=lambda seat: seat.missed))

    def close_proposal(self) -> None:
        """Agreement is given to the table as it stands, so it lapses when that changes."""
        if self.game.proposal and self.game.proposal.open:
            self.game.proposal = replace(self.game.proposal, open=False)
            self.refresh_posts()
