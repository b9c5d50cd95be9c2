"""A short text that changes whenever one player's screen should: the version of a game that they see.

It covers the round, the deadline, who is done or gone, and their own draft, but nothing of anyone else's.
"""

from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter

from bot.host.games import Games
from bot.host.play.turns import PlayerView
from bot.store.touch_board import TouchBoardQueries


def version_of(player: PlayerView) -> str:
    game = player.game
    seats = ((seat.done, seat.left) for seat in game.seats)
    return f"{_table(game.status, game.round, game.deadline, seats)}.{player.stamp.revision}"


async def current_versions(games: Games, game_ids: Collection[int]) -> dict[tuple[int, int], str]:
    """The version for each seated person of these games, by game and person, from one query."""
    async with games.read(one_statement=True) as transaction:
        rows = await transaction.queries(TouchBoardQueries).progress(game_ids)
    versions = {}
    for (game_id, status, round, deadline), group in groupby(rows, itemgetter(0, 1, 2, 3)):
        seats = [row[4:] for row in group]
        table = _table(status, round, deadline, ((done, left) for _user, _revision, done, left in seats))
        for user_id, revision, _done, _left in seats:
            versions[game_id, user_id] = f"{table}.{revision}"
    return versions


def _table(status: str, round: int, deadline: int | None, seats: Iterable[tuple[bool, bool]]) -> str:
    flags = "".join("l" if left else "d" if done else "-" for done, left in seats)
    return f"{status}.{round}.{deadline or 0}.{flags}"
