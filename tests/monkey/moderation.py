"""The monkey's moderators, and what must hold whatever they do."""

from collections import defaultdict

from bot.features.seasons.logic.ratings import UNRATED, after_game
from tests.monkey import cups, stored


def _warden(world, guild_id):
    place = next(place for place in world.channels if place.guild_id == guild_id)
    return world.newcomer("Warden", world.guilds[guild_id], manage_guild=True), place


async def moderate(world, source):
    """Of a result that exists, which chance alone would seldom name."""
    await cups.rule(world, source)
    if not (results := stored.rows(world.server, "results", "guild_id AND user_id")):
        return
    result = source.choice(results)
    at, game, player = _warden(world, result.guild_id), result.game_id, world.person(result.user_id).user
    name, options = source.choice(
        [
            ("restore" if result.voided else "void", {"game": game}),
            ("restore" if result.struck else "strike", {"game": game, "player": player}),
            ("bar", {"player": player}),
            ("season", {}),
        ]
    )
    person = world.person(result.user_id)
    manages = result.guild_id in person.members and "rail-admin void" in world.commands_of(person, at[1])
    if name in ("void", "strike") and manages and source.random() < 0.4:
        at = person, at[1]  # One of the players manages the server, and may rule against themselves.
    answer = await world.say(*at, f"rail-admin {name}", **options)
    for label in {"Close the season", "Void it", "Strike it"}.intersection(answer.labels):
        await world.press(*at, answer.id_of(label), answer)


async def lift_bars(world):
    for bar in stored.rows(world.server, "bars"):
        await world.say(
            *_warden(world, bar.guild_id), "rail-admin unbar", player=world.person(bar.user_id).user
        )


def check_bars(server):
    for bar in stored.rows(server, "bars"):
        for game in stored.open_games(server):
            if game.guild_id == bar.guild_id and game.kind in ("table", "cup", "solo"):
                assert all(seat.user_id != bar.user_id for seat in game.people), f"Barred, in game {game.id}."


def check_ratings(server):
    """Each season's ratings are those of its games that are not void."""
    rated, skills = defaultdict(list), defaultdict(lambda: UNRATED)
    for result in stored.rows(server, "results", "season > 0 AND NOT voided"):
        rated[result.guild_id, result.season, result.sequence].append(result)
    for (guild_id, season, _sequence), results in sorted(rated.items()):
        results.sort(key=lambda result: result.seat)
        people = [(guild_id, season, result.user_id or result.alias or object()) for result in results]
        places, won = [result.place for result in results], [result.won for result in results]
        skills.update(zip(people, after_game([skills[each] for each in people], places, won), strict=True))
    in_play = {ladder.guild_id: ladder.season for ladder in stored.rows(server, "ladders")}
    for row in stored.rows(server, "members", "games > 0") + stored.rows(server, "past_ratings"):
        skill = skills[row.guild_id, getattr(row, "season", in_play[row.guild_id]), row.user_id]
        assert (row.mu, row.sigma) == (skill.mu, skill.sigma), f"The rating of {row.user_id} is off."
