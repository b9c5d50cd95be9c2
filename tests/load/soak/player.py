"""A person who knows only what the bot shows them, and remembers what it acknowledged."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from tests.load.screen import Screen, stamp_of

DOUBLED, UNDONE, RACED = 0.15, 0.04, 0.12
"""The chance that a tap is doubled, that it is Undo, and that a round is left until its deadline."""


@dataclass
class Promise:
    """What the bot has told one player about one round."""

    moves: list[str] = field(default_factory=list)
    revision: int = 0
    in_doubt: bool = False
    """Some tap went without a clear answer, so the board may be ahead of what the player saw."""


class Player:
    def __init__(self, crowd, place, user):
        self.crowd, self.place, self.user = crowd, place, user
        self.source, self.tally = crowd.source, crowd.tally
        self.promises = defaultdict(Promise)
        """By game and round."""

    async def say(self, name, /, **options):
        return await self._answer(
            await self.crowd.discord.interactions.command(self.place, self.user, name, **options)
        )

    async def tap(self, custom_id, on):
        self.tally["taps"] += 1
        interactions = self.crowd.discord.interactions
        return await self._answer(await interactions.tap(self.place, self.user, custom_id, dict(on.message)))

    async def _answer(self, call):
        if answer := await self.crowd.discord.interactions.outcome(call):
            return Screen(answer)
        if not call.excused:
            self.crowd.faults.append(f"Interaction {call.id} of player {self.user} was never answered.")
        return None

    async def play(self, game, over):
        """Play until `over()`."""
        panel, racing = None, {}
        while not over():
            if not panel or not panel.stamp or panel.waiting:
                await asyncio.sleep(self.source.uniform(0.2, 0.6))
                panel = await self._look(game, panel)
                continue
            race = racing.setdefault(panel.stamp.round, self.source.random() < RACED)
            if race and self.crowd.stormy and (wait := self._until_last_moment(panel)) > 0:
                await asyncio.sleep(min(wait, 1))
                panel = await self._look(game, panel) if wait > 1 else panel
                continue
            await asyncio.sleep(self.source.uniform(0, 0.1))
            panel = await self._step(game, panel)

    def _until_last_moment(self, panel):
        clock = self.crowd.discord.clock
        return ((panel.deadline or 0) - 4 - clock.now()) / clock.speed

    async def _look(self, game, panel):
        if panel and panel.waiting:
            panel = await self.tap(panel.ids("look")[0], panel)
        else:
            panel = await self.say("board", game=game)
        if panel and panel.stamp and panel.stamp.revision < self.promises[game, panel.stamp.round].revision:
            self._fault(game, "was shown a board older than one already acknowledged")
        return panel

    async def _step(self, game, panel):
        undoing = panel.ids("undo") if self.source.random() < UNDONE else None
        id = undoing[0] if undoing else panel.next_tap(self.source, extras=0.1)
        verb, stamp = id.split(":")[1], stamp_of(id)
        if verb not in ("move", "undo", "reset", "done"):
            return await self.tap(id, panel)

        promise, times = self.promises[game, stamp.round], 1 + (self.source.random() < DOUBLED)
        # Released before the tap, since one that is never answered may still take effect.
        if verb in ("undo", "reset"):
            del promise.moves[-1 if verb == "undo" else 0 :]
        self.tally["doubled taps"] += times - 1
        answers = await asyncio.gather(*(self.tap(id, panel) for _ in range(times)))
        boards = [answer for answer in answers if answer and (answer.stamp or answer.ids("review"))]
        accepted = [board for board in boards if not board.refused]
        promise.in_doubt |= len(boards) < times
        if len(accepted) > 1:
            self._fault(game, f"had both taps of a doubled {id} accepted")
        if accepted:
            promise.revision = stamp.revision + 1
            if verb == "move":
                promise.moves.append(id.rpartition(":")[2])
                self.tally["moves acknowledged"] += 1
        elif boards and not promise.in_doubt:
            # A cup's round takes no more moves a little before the next one opens.
            same_round = (board for board in boards if board.stamp and board.stamp.round == stamp.round)
            if any("has closed" not in board.text for board in same_round):
                self._fault(game, f"was refused the current button {id}: {boards[0].text!r}")
            else:
                self.tally["taps that lost to a deadline"] += 1
        return next(iter(accepted or boards), None)

    def _fault(self, game, what):
        self.crowd.faults.append(f"Game {game}: player {self.user} {what}.")
