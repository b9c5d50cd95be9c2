"""The real client on the first release's database: its owed posts go out, and its buttons work."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.harness import ADA, BEN, CY

DUMP = Path(__file__).parent / "1.0.0" / "database.sql"
# The details of notices and of a server's daily post, as that release wrote them.
NOTICES = {
    '{"event": "woken", "seat": 2}': "Ben came back",
    '{"event": "left", "seat": 2, "by": null, "new_host": true}': "Ben has left.",
    '{"event": "removed", "seat": 2, "by": 1, "new_host": false}': "Ben was removed",
    '{"event": "pace", "seconds": null}': "The pace was set to 14 days",
}


@pytest.fixture
async def people(server):
    """The release's three people, with its database moved into the simulator's server and time."""
    players = [server.player(actor.name) for actor in (ADA, BEN, CY)]
    dump = DUMP.read_text().replace(str(ADA.guild_id), str(server.guild.id))
    for old, new in (
        (ADA.channel_id, server.channel.id),
        *((a.user_id, p.id) for a, p in zip((ADA, BEN, CY), players, strict=True)),
    ):
        dump = dump.replace(str(old), str(new))
    await server.close()
    server.games.store.path.unlink()
    owed = [(2, "notice", detail) for detail in NOTICES]
    owed.append((-server.guild.id, "daily", f'{{"channel_id": {server.channel.id}, "day": 20001}}'))
    with closing(sqlite3.connect(server.games.store.path)) as database, database:
        database.executescript(dump)
        database.execute("INSERT INTO shards VALUES (1, 0, 1728000000)")
        database.executemany(
            "INSERT INTO posts VALUES (NULL, ?, 1, NULL, 0, NULL, 0, 0, ?, lower(hex(randomblob(12))), "
            "4, 0, 0, 0, '[]', ?)",
            owed,
        )
        # Game 6 becomes a rematch, which named its guests only in its post.
        database.execute("UPDATE posts SET users = ? WHERE queue = 6", [f"[{players[1].id}]"])
    await server.restart()
    await server.tick()
    return players


async def test_a_rematch_pings_its_guests_and_stays_open_to_all(server, people):
    ada, ben, _ = people
    lobby = server.post("Game 6")
    assert f"Rematch? <@{ben.id}>" in server.pings(ben)
    await ada.press("rail:join:6", lobby)
    assert (await server.game(6)).seat_of(ada.id)


async def test_a_moderator_is_told_that_a_void_of_its_game_changes_no_rating(server, people):
    moderator, before = server.player("Mo", manage_guild=True), server.sql("SELECT mu, games FROM members")
    for command in ("void", "restore"):
        answer = await moderator.say(f"rail-admin {command}", game=1)
        assert "No rating changes" in answer.text
        assert "counts in no rating" not in answer.text
        assert server.sql("SELECT mu, games FROM members") == before


async def test_the_open_rounds_post_that_it_made_is_drawn_afresh_and_then_shrinks(server, people):
    ada, ben, _ = people
    post = server.post("Game 2 · Lava · Round 4")
    post.stored.content, post.stored.embeds[0]["description"] = (
        f"<@{ada.id}> Round 4 is open.",
        "Ada · drawing",
    )
    server.sql("UPDATE posts SET shown = '', users = '[]'")
    await ada.say("done", game=2)
    assert "is open" not in post.text and "Ada · drawing" not in post.text and len(post.files) == 1
    await ben.type_turn(2)
    assert post.text.startswith("-# Game 2 · Round 4 of 6") and not post.files


async def test_its_owed_posts_go_out_and_its_buttons_work(server, people):
    ada, ben, cy = people
    for news in NOTICES.values():
        assert news in server.post("Game 2 · Lava · Round 4").text
    for text in (
        "Results",
        "The daily · ",
        "Game 3 · Meteor · Round 4",
        "Game 1 · Round 3",
    ):
        assert server.post(text)
    assert server.sql(
        "SELECT count(*) FROM posts WHERE due_at IS NOT NULL AND NOT direct AND kind != 'ping'"
    ) == [(0,)]

    assert "Easy computer" in server.post("Game 4").text

    post, stored = server.post("Game 2 · Lava · Round 4"), await server.game(2)
    assert "round 4 of 6" in (await ada.press("rail:open:2#83a7a54f3507f4acc539f48c", post)).text
    assert "Waiting for Ben" in (await ada.press(f"rail:done:2:4:{stored.seats[0].revision}")).text
    stamp = f"2:4:{stored.seats[1].revision}"
    await ben.press("rail:open:2", post)
    assert "New volcano" in (await ben.press(f"rail:page:{stamp}:volcano::1")).text
    move = (await ben.plan(2))[0]
    await ben.press(f"rail:move:{stamp}:{move}")
    assert (await ben.turn(2)).moves == (move,)

    lobby = server.post("Game 6")
    await ben.press("rail:join:6", lobby)
    await cy.press("rail:level:6:easy:3", lobby)
    assert "3 of 6" in lobby.text
    assert (await ada.press("rail:replay:1", post)).files
    assert "game 7" in (await ada.press("rail:rematch:1", post)).text
    assert "I have asked Ben" in (await ada.press("rail:end:3", post)).text
