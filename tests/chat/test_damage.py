"""Damage to any column stays within its game, which can be ended."""

import pytest

from bot.store.schema import bests, games, members, posts, results, seats

JUNK = [
    "CAST(x'ff00fe' AS TEXT)",
    "x'ff00'",
    "'{\"a\": ['",
    "'[[1], {}]'",
    "-1",
    "9223372036854775807",
    "0.5",
]
# SQLite itself guards the keys that tie the tables together.
COLUMNS = {
    table.name: [column.name for column in table.c if column.name not in ("id", "game_id")]
    for table in (games, seats, posts)
}
ROWS = {"games": "id = ?", "seats": "game_id = ? AND number = 2", "posts": "queue = ?"}


def copy_game(server, id):
    for table, key in (("games", "id"), ("seats", "game_id"), ("posts", "queue")):
        names = [name for name in COLUMNS[table] if name != key]
        listed = ", ".join(f'"{name}"' for name in names)
        server.sql(
            f"INSERT INTO {table} ({key}, {listed}) SELECT {id}, {listed} FROM {table} WHERE {key} = 1"
        )


@pytest.mark.parametrize("table", COLUMNS)
@pytest.mark.slow
async def test_junk_in_any_column(server, table):
    ada, ben = await server.table("Ada", "Ben", pace="1h", hints=True)
    await ada.play_round(ben)
    await ada.say("board")
    # Each column gets text that is not UTF-8, and two other kinds of junk in turn.
    cases = [
        (column, junk)
        for index, column in enumerate(COLUMNS[table])
        for junk in (JUNK[0], JUNK[1 + index % 3], JUNK[4 + index % 3])
    ]
    for id, (column, junk) in enumerate(cases, 2):
        copy_game(server, id)
        server.sql(f'UPDATE {table} SET "{column}" = {junk} WHERE {ROWS[table]}', id)
    await ben.say("games")
    await server.restart(minutes=5)
    await server.tick()
    await server.wait(hours=1)
    await server.tick()
    assert (await server.game(1)).round == 3

    mo = server.player("Mo", manage_guild=True)
    for id, case in enumerate(cases, 2):
        await ada.say("board", game=id)
        for player in (mo, ada):
            if (await server.game(id)).open and "End the game" in (await player.say("end", game=id)).labels:
                await player.tap("End the game")
        if (await server.game(id)).open:  # Its server is unreadable, so only its players can end it.
            await ben.press(f"rail:agree:{id}:1")
        assert not (await server.game(id)).open, case
    await server.wait(minutes=20)
    for command in ("history", "stats", "leaderboard", "games"):
        await ben.say(command)


async def test_bad_json_in_a_post_is_dropped_and_the_posts_behind_it_go_out(server):
    ada, ben = await server.table("Ada", "Ben")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=1)
    await ada.confirm("end", "End the game")
    server.sql("UPDATE posts SET detail = '{oops'")
    await ada.play_round(ben)
    await server.wait(minutes=1)
    assert server.post("Round 2 of") and not server.post("Round 1 of").files
    assert server.sql("SELECT kind FROM posts") == [("round",)]


@pytest.mark.slow
async def test_junk_in_the_standings_breaks_nobodys_screens(server):
    ada, ben = await server.table("Ada", "Ben", variant="meteor")
    await ada.play_out(ben)
    for table in (results, members, bests):
        key = f"WHERE user_id = {ada.id}"
        for column in (
            column.name for column in table.c if not column.primary_key and column.name != "user_id"
        ):
            ((sound,),) = server.sql(f'SELECT "{column}" FROM {table.name} {key}')
            for junk in (JUNK[0], "9e999", "-9e999"):
                server.sql(f'UPDATE {table.name} SET "{column}" = {junk} {key}')
                await server.env.advance_time(600)
                for command in ("stats", "history") if table is results else ("leaderboard",):
                    assert "went wrong" not in (await ada.say(command)).text, (column, junk)
            server.sql(f'UPDATE {table.name} SET "{column}" = ? {key}', sound)
