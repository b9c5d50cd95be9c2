"""The turns of the computers that need time to think."""

from bot.ai.thinker import Thinker
from bot.host.games import Games
from bot.host.play.locked_game import ids
from bot.host.play.rounds import ask_computers, move_on
from bot.host.replay import turn_of
from bot.model.game import Status
from rules import Longest


async def play_next(games: Games, thinker: Thinker, game_id: int) -> None:
    """Plays the next computer's turn. It thinks outside any transaction, and checks afterwards."""
    game = await games.load(game_id)
    first = next((seat for seat in game.awaited if seat.level), None)
    if game.status != Status.PLAYING or not first or not (level := first.level):
        return
    before = turn_of(game, first)
    thought = await thinker.finish_turn(
        before, level, Longest(game.longest), asker=next(iter(ids(game.people)), None)
    )
    async with games.lock(game_id) as locked:
        now = locked.game
        if now.status != Status.PLAYING or now.round != game.round:
            return
        # Computers of one level with one board would think the same thoughts.
        for seat in now.awaited:
            if seat.level == level and turn_of(now, seat) == before:
                locked.set_draft(seat, thought.turn, done=True)
                seat.stand_ins += () if thought.level == level else (now.round,)
        ask_computers(locked)
        await move_on(locked)
