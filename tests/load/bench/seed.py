"""Open games to store before the bot starts. Each has its own dice, so no two share a cached board."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random

from bot.ai import easy
from bot.host.delivery import upkeep
from bot.host.replay import RULES_VERSION
from bot.model.clock import Clock
from bot.model.game import Status
from bot.model.kinds import Kind
from bot.model.numbers import DAY
from bot.model.options import Options
from bot.model.posts import Owner, PostKind
from bot.store.database import Store
from bot.store.migrate import migrate
from bot.store.models import StoredGame, StoredPost, StoredSeat
from rules import VARIANTS, Turn, write_moves
from tests.load.standin.payloads import Place

SEATS = 3
DISTINCT = 2000
"""Games past this many repeat the moves of earlier ones. Nobody plays them."""


@dataclass(frozen=True, slots=True)
class Seeded:
    id: int
    place: Place
    user: int
    """Someone who has yet to play the open round."""
    post: dict
    deadline: int


_histories = {}


def history(*key):
    if key not in _histories:
        _histories[key] = _play(*key)
    return _histories[key]


def _play_on_every_core(keys):
    if len(missing := [key for key in dict.fromkeys(keys) if key not in _histories]) > 100:
        with ProcessPoolExecutor() as pool:
            played = pool.map(_play, *zip(*missing, strict=True), chunksize=20)
            _histories.update(zip(missing, played, strict=True))
    for key in missing:
        history(*key)


def _play(number, variant, round):
    """The rolls up to this round, and each seat's turns. A random first move sets the seats apart."""
    source = Random(number)
    rolls, seats = [variant.roll(source) for _ in range(round)], []
    for _ in range(SEATS):
        board, turns = variant.new_board(), []
        for index, roll in enumerate(rolls, 1):
            turn = Turn.open(variant, board, index, roll)
            if index == 1:
                turn = turn.play(source.choice([m for m in turn.legal_moves() if m.kind != "special"]))
            turn = easy.finish_turn(turn)
            board = turn.board
            turns.append(write_moves(turn.moves))
        seats.append(tuple(turns))
    return tuple(map(str, rolls)), seats


def any_round(number):
    source = Random(number % DISTINCT)
    variant = source.choice([*VARIANTS.values()])
    return variant, source.randint(1, variant.rounds), source.randint(1, SEATS)


async def store_games(discord, url, count, shape=any_round, deadline=None, place_of=Place.numbered):
    """`shape(number)` gives a game's variant, its round, and how many seats are still drawing."""
    # The slow part comes first, since deadlines count from the end.
    _play_on_every_core((number % DISTINCT, *shape(number)[:2]) for number in range(count))
    store, seeded, now = Store(url), [], int(discord.clock.now())
    await migrate(store)
    async with store.write() as transaction:
        for number in range(count):
            place = place_of(number)
            game = _game(number, place, *shape(number), now)
            game.alarm_at = now + ((deadline and deadline(number)) or DAY)
            game.clock = Clock(DAY, game.alarm_at, now)
            await transaction.games.add(game)
            await transaction.games.save(game)
            message = discord.channels.add(place.channel)
            post = StoredPost(
                Owner.game(game.id),
                PostKind.ROUND,
                game.round,
                due_at=None,
                message_id=int(message["id"]),
                sent_at=now,
            )
            post.shown = upkeep.digest(post, game)  # As when the bot has sent it.
            await transaction.posts.add([post])
            seeded.append(Seeded(game.id, place, game.seats[0].user_id, message, game.deadline))
    await store.close()
    return seeded


def posts_alone(discord, count):
    """For a bot that keeps no games."""
    places = map(Place.numbered, range(count))
    return [
        Seeded(id, place, id, discord.channels.add(place.channel), 0) for id, place in enumerate(places, 1)
    ]


def _game(number, place, variant, round, drawing, now):
    rolls, turns = history(number % DISTINCT, variant, round)
    seats = [
        StoredSeat(index + 1, f"Player {user}", user, turns=turns[index][:-1])
        for index, user in enumerate(range(SEATS * number + 1, SEATS * (number + 1) + 1))
    ]
    seats[0].seen_round = round  # Or the table would sleep at its deadline.
    for seat, own in zip(seats[drawing:], turns[drawing:], strict=True):
        seat.draft, seat.done = own[-1], True
    return StoredGame(
        Kind.MULTIPLAYER,
        place.guild,
        place.channel,
        None,
        Options(variant=variant.name, latecomers=False),
        RULES_VERSION,
        active_at=now,
        status=Status.PLAYING,
        round=round,
        rolls=rolls,
        reminded=True,
        seats=seats,
    )
