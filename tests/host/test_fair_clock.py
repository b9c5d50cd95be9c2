"""One player does all that they can against one who only comes back by each deadline that they are shown."""

from contextlib import suppress
from random import Random

import pytest

from bot.host import forgetting, preferences
from bot.host.lobby import editing, opening
from bot.host.play import agreement, clock_controls, leaving, removal, turns
from bot.model.clock import LONGEST_PAUSE, MORE_TIME_USES
from bot.model.errors import Refused
from bot.model.events import HolidayEnded
from bot.model.game import Status
from bot.model.numbers import DAY, HOUR, MINUTE
from bot.model.posts import PostKind
from bot.model.results import Forfeit
from tests.support.harness import ADA, BEN, CY

PACES = (MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 14 * DAY)
ROUNDS = 7


class Duel:
    """Ada opened the table and schemes, with Cy as her accomplice. Ben plays once for each deadline."""

    def __init__(self, harness, game, source):
        self.harness, self.games, self.game, self.source = harness, harness.games, game, source
        self.shown = self.round = self.opened_at = self.pings_read = 0

    async def load(self):
        return await self.games.load(self.game)

    async def notify(self, actor, *, away=None, quiet=None):
        await preferences.set_notify(self.games, actor, None, quiet, quiet and "UTC", away)

    async def play_round(self, actor):
        with suppress(Refused):  # They may be done already, or have no seat.
            if (await turns.look(self.games, actor, self.game)).turn:
                await self.harness.play_round(self.game, actor)

    async def scheme(self):
        games, game, pick, now = self.games, self.game, self.source.choice, self.harness.now
        actor, proposal = pick((ADA, ADA, CY)), (await self.load()).proposal
        tricks = [
            lambda: self.play_round(ADA),
            lambda: self.play_round(actor),
            lambda: turns.look(games, actor, game),
            lambda: turns.act(games, actor, game, None, turns.undo),
            lambda: clock_controls.give_more_time(games, actor, game),
            lambda: agreement.propose_pace(games, actor, game, pick(PACES)),
            lambda: agreement.propose_pause(games, actor, game, now + pick((HOUR, LONGEST_PAUSE))),
            lambda: agreement.answer(
                games, actor, game, proposal and proposal.asked.number, agrees=pick((0, 1))
            ),
            lambda: leaving.end(games, actor, game),
            lambda: removal.remove(games, actor, game, str(BEN.user_id)),
            lambda: editing.edit(games, actor, game, {"pace": MINUTE}),
            lambda: self.notify(actor, away=pick(("1 day", "5 days", "25 days"))),
            lambda: self.notify(actor, away="off"),
            lambda: self.notify(actor, quiet=pick(("12am-11:59pm", "22:00-07:00", "off"))),
            lambda: opening.join(games, CY, game, catch_up=True),
            lambda: leaving.leave(games, CY, game) if pick((0, 1)) else forgetting.forget(games, CY),
        ]
        with suppress(Refused):
            await pick(tricks)()

    async def watch(self, *, by_the_clock):
        """Ben reads only his pings, and the round's length is checked as it closes."""
        game, now = await self.load(), self.harness.now
        for post in await self.harness.owed(self.game, PostKind.ALERT):
            if post.id > self.pings_read and post.event == HolidayEnded() and BEN.user_id in post.users:
                self.pings_read, self.shown = post.id, min(self.shown, now + DAY)
        if game.round != self.round or not game.open:
            assert not by_the_clock or now - self.opened_at >= game.options.pace
            self.round, self.opened_at = game.round, now
        assert not game.open or game.deadline >= self.shown

    async def come_back(self):
        await self.play_round(BEN)
        self.shown = (await self.load()).deadline
        await self.watch(by_the_clock=False)

    async def wait(self, seconds):
        await self.harness.wait(seconds)
        await self.watch(by_the_clock=True)

    async def play(self):
        await self.come_back()
        while (game := await self.load()).open:
            if self.source.random() < 0.8 and self.harness.now < self.shown - 1:
                await self.wait(
                    self.source.randrange(self.shown - self.harness.now) // self.source.choice((1, 50))
                )
                await self.scheme()
                await self.watch(by_the_clock=False)
            elif self.harness.now < self.shown - 1:
                await self.wait(self.shown - 1 - self.harness.now)
                await self.come_back()
            elif game.seat_of(BEN.user_id).done and game.deadline == self.shown:
                await self.wait(1)
                self.shown = 0  # The deadline has come, so he looks again.
                await self.come_back()
            else:
                await self.come_back()
            assert not (await self.load()).seat_of(BEN.user_id).missed


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("pace", PACES)
async def test_nothing_that_a_rival_does_costs_a_punctual_player_a_round(harness, pace, seed):
    began = harness.now
    duel = Duel(harness, await harness.table(ADA, BEN, pace=pace), Random(seed * 1000 + pace))
    await duel.play()
    game = await duel.load()
    ben = game.seat_of(BEN.user_id)
    assert game.status == Status.FINISHED
    assert ben.stand_ins == ()
    assert [result.forfeit for result in game.results if result.seat == ben.number] == [Forfeit.NONE]
    # Each of two rivals has More time, and 30 days of holiday that can each leave a day after them.
    rivals_can_add = 2 * (MORE_TIME_USES * pace + (60 * DAY if pace >= 8 * HOUR else 0))
    assert harness.now - began <= ROUNDS * (max(pace, DAY) if pace >= HOUR else pace) + rivals_can_add
