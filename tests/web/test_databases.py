"""The touch board's own queries, on each kind of database."""

import pytest

from bot.host.board_keys import BadKey, BoardKeys, require_current
from bot.host.forgetting import forget
from bot.host.play import turns
from bot.host.play.versions import current_versions, version_of
from tests.support.harness import ADA, BEN


async def test_a_key_holds_in_every_process_until_its_person_is_forgotten(harness):
    game, other = await harness.table(ADA, BEN), harness.another_process()
    here, there = (BoardKeys("https://rail.example.com", lambda: "token") for _process in range(2))
    link = await here.link(harness.games, ADA, game, "en")
    assert await there.link(other, ADA, game, "en") == link
    key = there.read(link.rpartition("/")[2])
    await require_current(other, key)
    await forget(harness.games, ADA)
    with pytest.raises(BadKey):
        await require_current(other, key)


async def test_the_version_that_is_watched_is_the_version_that_is_shown(harness):
    game, seen = await harness.table(ADA, BEN), set()
    while (await harness.games.load(game)).open:
        for actor in (ADA, BEN):
            await harness.play_round(game, actor)
            watched = await current_versions(harness.games, [game])
            assert watched[game, ADA.user_id] == version_of(await turns.peek(harness.games, ADA, game))
            seen.add(watched[game, ADA.user_id])
    assert len(seen) == 14
