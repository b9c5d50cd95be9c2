"""A quick expert for tests of the coach, and ways to play well or badly against it."""

from random import Random

from bot.ai import easy, play
from bot.ai.review import RoundReview
from bot.ai.thinker import Thinker
from rules import score, write_moves
from tests.support.play import finish_at_random


def judged_by_easy(played, longest):
    """The best turn is the easy computer's, and the loss is its lead in the score."""
    best = easy.finish_turn(played.rewound())
    lost = score(best.board, best.variant, longest).total - score(played.board, best.variant, longest).total
    return RoundReview(played, best, float(lost)) if lost > 0 else RoundReview(played, played, 0.0)


def _think_as_easy():
    play.review_turn = judged_by_easy
    play.finish_turn = lambda turn, level, longest: easy.finish_turn(turn)


def quick_expert():
    return Thinker(prepare=_think_as_easy, low_priority=False)


def poor_turn(turn):
    """The lowest scoring of a few random ways to finish a turn."""
    tries = [finish_at_random(turn, Random(seed), extras=0) for seed in range(6)]
    return min(tries, key=lambda each: score(each.board, each.variant).total)


def shown_game(player):
    """The game whose panel a player is looking at."""
    return next(int(b.custom_id.split(":")[2]) for b in player.last.buttons if ":done:" in b.custom_id)


async def play_puzzle(player, finish, game=None):
    game = game or shown_game(player)
    await player.say("draw", moves=write_moves(finish(await player.turn(game)).moves), game=game)
    return await player.tap("Done")


async def play_solo(player, finish, **options):
    """Plays a whole solo game, and gives its id."""
    await player.say("solo", **options)
    ((game,),) = player.server.sql("SELECT max(id) FROM games")
    while (await player.server.game(game)).open:
        await play_puzzle(player, finish, game)
    return game
