"""The monkey's cups, and what must hold of them whatever it does."""

from bot.features.cups.values import Format
from tests.monkey import stored


async def open_cup(world, source):
    place = source.choice(world.channels[:1] * 3 + world.channels)
    members = [person for person in world.people if place.guild_id in person.members]
    organiser = world.newcomer("Olga", world.guilds[place.guild_id], manage_events=True)
    before = stored.rows(world.server, "cups")
    settings = {"format": source.choice([*Format]).value, "pace": source.choice(("5m", "1d")), "stages": 2}
    await world.say(organiser, place, "rail-cup new", name="Monkey *Cup*", variant="lava", **settings)
    for cup in stored.rows(world.server, "cups")[len(before) :]:
        for person in source.sample(members, source.randint(2, min(5, len(members)))):
            card = await world.say(person, place, "railroad")
            await world.press(person, place, f"rail:cup-join:{cup.id}", card)
        await world.say(organiser, place, "rail-cup start", cup=cup.id)


def _organiser(world, cup_id):
    ((guild_id,),) = world.server.sql("SELECT guild_id FROM cups WHERE id = ?", cup_id)
    place = next(place for place in world.channels if place.guild_id == guild_id)
    return world.newcomer("Olga", world.guilds[guild_id], manage_events=True), place


async def cancel_cup(world, cup_id):
    organiser, place = _organiser(world, cup_id)
    answer = await world.say(organiser, place, "rail-cup cancel", cup=cup_id)
    if "Call it off" in answer.labels:
        await world.press(organiser, place, answer.id_of("Call it off"), answer)


async def rule(world, source):
    """Correct or disqualify someone who is in a cup, whom chance alone would seldom name."""
    if not (entrants := stored.rows(world.server, "cup_entrants", "user_id")):
        return
    entrant = source.choice(entrants)
    at, about = _organiser(world, entrant.cup_id), {"cup": entrant.cup_id, "player": str(entrant.user_id)}
    ruling = source.choice(
        [None, {"score": source.randint(0, 60)}, {"result": source.choice(("win", "loss"))}]
    )
    answer = await world.say(
        *at, "rail-cup correct" if ruling else "rail-cup disqualify", **about | (ruling or {})
    )
    if "Disqualify" in answer.labels:
        await world.press(*at, answer.id_of("Disqualify"), answer)


def check_cups(server):
    """A stage's tables are level, and are open exactly while their cup is in a round."""
    for cup in stored.rows(server, "cups"):
        tables = stored.games(server, f"cup_id = {cup.id} AND status = 'playing'")
        assert bool(tables) == (cup.phase in ("playing", "closing")), f"Cup {cup.id} is {cup.phase}."
        level = {(tuple(game.rolls), game.deadline, game.closing) for game in tables if game.people}
        assert len(level) <= 1, f"The tables of cup {cup.id} are out of step: {level}"
        assert not any(game.host_id or game.options["hints"] for game in tables)
        marks = stored.rows(server, "marks", f"subject = 'disqualified {cup.id}'")
        assert not marks or cup.phase == "sign_up", f"Cup {cup.id} has kept a mark."
        for entrant in stored.rows(server, "cup_entrants", f"cup_id = {cup.id}"):
            assert entrant.number != cup.champion or entrant.out not in ("withdrawn", "disqualified")
