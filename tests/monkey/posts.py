"""No post says what is no longer so, judged from the database's games alone."""

import re
from collections import Counter

from tests.monkey import stored

_OF_AN_OPEN_ROUND = re.compile(
    r"Drawing:|is open\.|waiting for you|round closes|is asleep|you are away|on holiday|asks to|asks for"
)
_OF_A_LOBBY = re.compile(r"Players:|challenges|seats are taken|still in\?|is gathering|left its start")
_DAILY_REMINDER = "daily is waiting"
"""It says when its day ends, so it never misleads, and stays."""


async def check_posts(world):
    """Edits of old posts take their turn, so this first lets the last of them go out."""
    for _ in range(40):
        await world.wait(10)
        if not world.server.sql(
            "SELECT 1 FROM posts WHERE message_id AND due_at IS NOT NULL AND owner != 'server'"
        ):
            break
    _check_deals(world)
    games = {game.id: game for game in stored.open_games(world.server)}
    for game in games.values():
        assert game.alarm_at or not game.deadline, f"Game {game.id} would wait for ever."
    channels = [place.channel for place in world.channels] + [each.user.dm_channel for each in world.people]
    for post in (post for channel in channels for post in world.server.posts(channel)):
        named = [int(id) for id in re.findall(r"[Gg]ame (\d+)", post.text)]
        if re.search("games? waits? for you", post.text):
            (reader,) = (each.id for each in world.people if each.user.dm_channel.id == post.channel_id)
            assert all(id in games and _awaits(games[id], reader) for id in named), post.text
        elif _OF_A_LOBBY.search(post.text):
            assert named and named[0] in games and games[named[0]].status == "lobby", post.text
        elif _OF_AN_OPEN_ROUND.search(post.text) and _DAILY_REMINDER not in post.text:
            assert named and named[0] in games, post.text
            game, round = games[named[0]], re.search(r"Round (\d+) of", post.text)
            assert not round or int(round[1]) == game.round, post.text
            if round:
                assert all(_awaits(game, user) for user in post.message.raw_mentions), post.text
            if deadline := re.search(r"closes <t:(\d+)", post.text):
                assert 0 <= game.deadline - int(deadline[1]) < 600, post.text  # A short outage edits nothing.


def _check_deals(world):
    """Every daily is a first attempt, and nobody is reminded of it twice in a day."""
    server = world.server
    assert not server.sql(
        "SELECT id FROM games WHERE kind = 'daily' AND id NOT IN (SELECT game_id FROM first_attempts)"
    )
    for person in world.people:
        sent = server.posts(person.user.dm_channel, _DAILY_REMINDER)
        days = Counter(reminder.message.created_at.date() for reminder in sent)
        assert max(days.values(), default=0) <= 1, f"{person.name} was reminded twice in a day."


def _awaits(game, user_id):
    return any(seat.user_id == user_id and not (seat.done or seat.away) for seat in game.people)
