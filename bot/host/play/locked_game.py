"""A game inside one transaction: its clock, its seats, and the posts that they cause."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from bot.host.delivery.upkeep import is_current
from bot.host.play import news
from bot.host.play.alarms import alarm_inputs, next_alarm, to_remind
from bot.model.clock import AFTER_A_HOLIDAY, SLOW_PACE, Clock
from bot.model.errors import Advice, Refused
from bot.model.events import Event, HolidayEnded, News, Woken
from bot.model.game import Seat, Status
from bot.model.numbers import HOUR
from bot.model.posts import Owner, PostKind
from bot.store.database import Transaction
from bot.store.models import StoredGame, StoredPost, StoredSeat
from bot.times.quiet_hours import hour_outside
from rules import Resign, Turn, write_moves
from rules.phrases import _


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
        self.waits_for_other_tables = False
        self.status_before, self.round_before = game.status, game.round
        self.dice = dice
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
        """Tells an event on the round's post. An edit pings nobody, so `users` also get an alert."""
        game = self.game
        self.refresh_posts()
        if game.round:
            self._announced.append(News(game.round, event))
            game.news = news.added(game.news, self._announced[-1])
        if game.traits.shared and game.round and users:
            self.owe(PostKind.ALERT, users, event)

    def carry_news(self) -> None:
        """Carries into the round that has just opened the news that nobody has seen yet."""
        self.game.news = news.carried_into(self.game.round, self.game.news, self._announced)

    def refresh_posts(self) -> None:
        self.posts_outdated = self.game.traits.posted

    async def move(self, channel_id: int, parent_id: int | None) -> None:
        """Moves the game to another channel, where the post that players use is sent afresh."""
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
    def clock(self) -> Clock:
        assert self.game.clock, "Only a table that is open has a clock."
        return self.game.clock

    def set_clock(self, clock: Clock) -> None:
        game, before = self.game, self.game.deadline
        game.clock = clock
        if game.deadline == before:
            return
        self.refresh_posts()
        # A few minutes more are not worth a second reminder.
        if game.deadline and game.deadline - self.now >= clock.pace * 7 // 24:
            self.forget_reminders()

    def forget_reminders(self) -> None:
        self.game.reminded = False
        for seat in self.game.seats:
            seat.reminded_early = False

    async def everyone_awake_by(self, pace: int) -> int:
        """When each player will have had an hour outside their quiet hours, or 0 if that does not count."""
        if pace < SLOW_PACE or self.game.traits.in_step:
            return 0
        people = await self.transaction.people.among(ids(self.game.voters))
        return max((hour_outside(person, self.now) for person in people.values()), default=0)

    def set_holiday(self, seat: StoredSeat, until: int) -> None:
        if seat.holiday_until != until:
            seat.holiday_until = until
            self.refresh_posts()
            self.follow_holidays(present=seat.user_id)

    async def look_up_holidays(self, seats: list[StoredSeat]) -> None:
        """Copies their holidays to seats that have just begun to play. The day after one counts too."""
        people = await self.transaction.people.among(ids(seats))
        for seat in seats:
            taken = people[seat.user_id].holidays if seat.user_id else ()
            seat.holiday_until = taken[-1][1] if taken and taken[-1][1] + AFTER_A_HOLIDAY > self.now else 0
        self.follow_holidays()

    def follow_holidays(self, *, present: int | None = None) -> None:
        """Tells the clock of the holidays that now count. If that brings the deadline nearer, it pings."""
        game, shown = self.game, self.game.deadline
        if game.status != Status.PLAYING or not game.clock:
            return
        holidaymakers = game.holidaymakers
        until = max((seat.holiday_until for seat in holidaymakers), default=0)
        self.set_clock(game.clock.with_holidays(until, self.now))
        if shown and game.deadline and game.deadline < shown:
            self.announce(HolidayEnded(), ids(game.voters, but=present))
        back = [seat for seat in game.seats if 0 < seat.holiday_until <= self.now]
        for seat in back:
            seat.holiday_until = 0
            self.refresh_posts()
        owed = [seat for seat in back if seat in holidaymakers and seat in game.awaited]
        if owed and game.round == self.round_before:
            self.owe(PostKind.PING, ids(owed))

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
        if game.closing:
            raise Refused(_("Round {round} has closed, so that changed nothing.", round=game.round))

    def note_presence(self, seat: StoredSeat) -> None:
        """Notes that someone has drawn or opened their board, which ends being away and wakes the table."""
        game = self.game
        if seat.away:
            self.refresh_posts()
        seat.overtaken, seat.seen_round, seat.missed = False, game.round, 0
        if abs(self.now - game.active_at) > HOUR:
            game.active_at = self.now
        if game.asleep and not seat.guest:
            self.set_clock(self.clock.woken(self.now))
            self.follow_holidays()
            self.announce(Woken(seat.number), ids(game.people, but=seat.user_id))

    def set_draft(self, seat: StoredSeat, turn: Turn, *, done: bool = False) -> None:
        if seat.done != done and self.game.traits.shared:
            self.refresh_posts()
        seat.draft, seat.done, seat.hint = write_moves(turn.moves), done, ""
        seat.revision += 1

    def unseat(self, seat: StoredSeat) -> None:
        """Marks a seat as left, in a game in play. Its board stands as the last round left it."""
        game = self.game
        seat.left, seat.done, seat.hint, seat.draft = True, False, "", str(Resign())
        if game.round_of(seat) < game.round:
            seat.turns, seat.draft = (*seat.turns, seat.draft), ""
        seat.catching_up, seat.holiday_until = False, 0
        seat.stand_ins = tuple(round for round in seat.stand_ins if round < game.round)
        seat.revision += 1
        self.refresh_posts()
        self.follow_holidays()
        if game.proposal and game.proposal.asked.by == seat.number:
            self.close_proposal()

    def free_seat(self, seat: StoredSeat) -> None:
        """Takes a seat that has been left out of the game, with all news of it, for someone else to have."""
        game = self.game
        game.seats.remove(seat)
        game.news = tuple(item for item in game.news if getattr(item.event, "seat", None) != seat.number)
        self.refresh_posts()

    def close_proposal(self) -> None:
        if self.game.proposal and self.game.proposal.open:
            self.game.proposal = replace(self.game.proposal, open=False)
            self.refresh_posts()
