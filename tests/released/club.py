"""A second server for a release's database, with a season, rulings, a contest and a cup."""

from dataclasses import replace

from bot.features.cups.logic import entries, organising, progress
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Format, Phase
from bot.features.deals.logic import contests
from bot.features.deals.queries.contests import Contests
from bot.features.seasons.logic import bars, log, rulings, seasons, tending
from bot.host import preferences
from bot.host.actor import Actor
from bot.model.numbers import DAY
from bot.model.posts import Owner
from tests.support.harness import CHANNEL, GUILD, MODERATOR

CLUB, ROOM = GUILD + 100, CHANNEL + 100
DI, EVE, FLO = (Actor((1 << 61) + 20 + n, name, ROOM, CLUB) for n, name in enumerate(("Di", "さくら", "Flo")))
ORGANISER = replace(MODERATOR, guild_id=CLUB, channel_id=ROOM, organises=True)


async def fill(harness):
    games = harness.games
    for _game in range(2):
        await harness.play_out(last := await harness.table(DI, EVE), DI, EVE)
    await rulings.void(games, ORGANISER, last, "A second account")
    await tending.tend(games, CLUB)
    await seasons.close(games, ORGANISER, 1)
    await bars.bar(games, ORGANISER, FLO.user_id)
    await tending.tend(games, CLUB)
    await contests.open_contest(games, DI, last - 1)
    await preferences.change_language(games, Owner.person(EVE.user_id), chosen="ja")
    await preferences.set_notify(games, FLO, None, None, None, "5 days")

    await organising.create(games, ORGANISER, Cup(CLUB, ROOM, "Winter cup", Format.KNOCKOUT, "base", DAY))
    for actor in (DI, EVE):
        await entries.join(games, actor, 1)
    await organising.start(games, ORGANISER, 1)
    await _play_cup(harness, rounds=2)


async def check(harness):
    """All that `fill` left is there, and the cup goes on to its champion."""
    games = harness.games
    assert [row.games for row in (await seasons.podium(games, CLUB, 1)).rows] == [1, 1]
    assert await preferences.barred(games, CLUB) == {FLO.user_id}
    assert "A second account" in [entry.reason for entry in (await log.read(games, ORGANISER, 0)).entries]
    assert (await preferences.language(games, Owner.person(EVE.user_id))).chosen == "ja"
    assert (await preferences.set_notify(games, FLO, None, None, None)).holidays
    async with games.read() as transaction:
        (code,) = await transaction.queries(Contests).codes_entered(DI.user_id)
    assert "Di" in [entry.name for entry in (await contests.ranking(games, code)).entries]
    assert (await _play_cup(harness, rounds=7)).champion


async def _play_cup(harness, rounds):
    while True:
        async with harness.games.read() as transaction:
            cup = await transaction.queries(CupQueries).get(1)
        if not cup.open or not rounds:
            return cup
        if cup.phase == Phase.PLAYING:
            await harness.play_round(cup.matches[0].game_id, DI, EVE)
            rounds -= 1
        await progress.step(harness.games, 1)
