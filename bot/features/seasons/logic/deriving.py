"""Deriving a season's ratings again from its results, once a game has been voided or restored.

It goes a page at a time and holds no lock in between, so games go on finishing, and it catches up with them.
Ratings change only in its last transaction. Until then the season stays stale, and a restart begins again.
"""

import asyncio
from collections.abc import Iterator
from itertools import groupby

from bot.features.seasons.logic.ratings import UNRATED, after_game, rating_of
from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.values.seasons import Ladder, RatedSeat, Skill
from bot.host.games import Games
from bot.store.database import Transaction

PAGE = 400
"""The seats read at a time, which is more than any game has."""
GAMES_AT_A_STRETCH = 8
"""The games rated between pauses: under a millisecond's work, for which a tap may have to wait."""

Skills = dict[int, Skill]


def _rate(skills: Skills, seats: list[RatedSeat]) -> None:
    before = [skills.get(seat.person or 0, UNRATED) for seat in seats]
    after = after_game(before, [seat.place for seat in seats], [seat.won for seat in seats])
    skills.update((seat.person, skill) for seat, skill in zip(seats, after, strict=True) if seat.person)


class _Replay:
    """One season's ratings, as of the last game that it was given."""

    def __init__(self, opening: Skills) -> None:
        self.skills = opening
        self.last: RatedSeat | None = None
        self.corrected: list[RatedSeat] = []
        """The seats whose stored rating is not the one derived."""

    def play(self, seats: list[RatedSeat]) -> None:
        self.last = seats[-1]
        if len(seats) < 2:
            return  # Only damage leaves one.
        before = [self.skills.get(seat.person or 0, UNRATED) for seat in seats]
        if not self.last.voided:
            _rate(self.skills, seats)
        for seat, old in zip(seats, before, strict=True):
            rating = change = None
            if not seat.voided and seat.person and seat.person > 0:
                rating = rating_of(self.skills[seat.person])
                change = rating - rating_of(old)
            if (rating, change) != (seat.rating, seat.rating_change):
                self.corrected.append(seat._replace(rating=rating, rating_change=change))


def _whole_games(page: list[RatedSeat]) -> Iterator[list[RatedSeat]]:
    cut_off = page[-1].game_id if len(page) == PAGE else None
    for game_id, seats in groupby(page, key=lambda seat: seat.game_id):
        if game_id != cut_off:
            yield sorted(seats, key=lambda seat: seat.seat)


async def derive_stale(games: Games, guild_id: int) -> None:
    while True:
        async with games.read() as transaction:
            ladder = await transaction.queries(Seasons).ladder(guild_id)
        if not ladder.stale:
            return
        await _derive(games, ladder, max(ladder.stale))


async def _derive(games: Games, began: Ladder, season: int) -> None:
    """Replays one season. Gives up if the past changes meanwhile, or another process finishes first."""
    guild_id = began.guild_id

    def still_wanted(ladder: Ladder) -> bool:
        return ladder.revision == began.revision and season in ladder.stale

    async with games.read() as transaction:
        opening = await transaction.queries(Seasons).opening_balance(guild_id) if season == 1 else {}
    replay = _Replay(opening)
    while True:
        async with games.read() as transaction:
            if not still_wanted(await transaction.queries(Seasons).ladder(guild_id)):
                return
            page = await transaction.queries(Seasons).rated_seats(guild_id, season, replay.last, PAGE)
        for count, seats in enumerate(_whole_games(page)):
            if count % GAMES_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
            replay.play(seats)
        if len(page) == PAGE and len(replay.corrected) < PAGE:
            continue
        async with games.write() as transaction:
            if not still_wanted(ladder := await transaction.queries(Seasons).lock(guild_id)):
                return
            if len(page) < PAGE:
                await _finish(transaction, ladder, season, replay)
                return
            await transaction.queries(Seasons).note_ratings(replay.corrected)
        replay.corrected = []


async def _finish(transaction: Transaction, ladder: Ladder, season: int, replay: _Replay) -> None:
    """Replays the last games and stores the ratings. The ladder is locked, so no more can finish."""
    seasons = transaction.queries(Seasons)
    while page := await seasons.rated_seats(ladder.guild_id, season, replay.last, PAGE):
        for seats in _whole_games(page):
            replay.play(seats)
    await seasons.note_ratings(replay.corrected)
    if season == ladder.season:
        await seasons.set_ratings(ladder.guild_id, replay.skills, UNRATED)
    else:
        await seasons.set_past_ratings(ladder.guild_id, season, replay.skills)
    ladder.stale = tuple(other for other in ladder.stale if other != season)
    await seasons.save(ladder)
