"""The monkey on the touch board: any key that was ever handed out, for any game, doing anything."""

from tests.monkey import stored
from tests.support.touch import Tab, http_client


async def use_the_page(world, source):
    games = [game for game in stored.open_games(world.server) if game.status == "playing" and game.people]
    if not games:
        return
    game = source.choice(games)
    await world.say(
        world.person(source.choice(game.people).user_id), world.place_of(game), "rail board", game=game.id
    )
    if not world.links:
        return
    person, link = world.links[-1] if source.random() < 0.7 else source.choice(world.links)
    async with http_client() as http:
        tab = Tab(http, link)
        tab.game = game.id if source.random() < 0.3 else tab.game
        world.diary.append(f"{person.name} opens game {tab.game} on the touch board")
        status, tab.screen = await tab.post("look")
        assert status in (200, 401, 404)
        if status == 200:
            seats = world.server.sql(
                "SELECT 1 FROM seats WHERE game_id = ? AND user_id = ?", tab.game, person.id
            )
            assert seats, "A key opened a game in which its person has no seat."
            await _touch(world, source, tab)
    await world.env.settle()


async def _touch(world, source, tab):
    await tab.ask("rival", seat=source.choice(tab.screen["seats"])["number"])
    await tab.ask("wait", version="")
    for _ in range(source.randint(2, 10)):
        screen = tab.screen
        if screen["phase"] != "drawing":
            return
        world.tally["touches"] += 1
        moves = [
            f"{space} {way}"
            for piece in screen["pieces"]
            for space, ways in piece["fits"].items()
            for way in ways
        ]
        moves += [option["move"] for choice in screen["choices"] for option in choice["options"]]
        lifts = [
            {"space": lifted, "moves": f"{space} {source.choice(ways)}"}
            for lifted, fits in screen["movable"].items()
            for space, ways in fits.items()
        ]
        if screen["mayEnd"]:
            await tab.act("done")
        elif lifts and source.random() < 0.3:
            await tab.act("lift", **source.choice(lifts))
        elif moves:
            await tab.act("draw", moves=source.choice(moves))
        assert "refusal" not in tab.screen, tab.screen["refusal"]
