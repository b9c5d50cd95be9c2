"""What leaves the host cannot hold a secret."""

from dataclasses import fields

from bot.features.deals.logic import daily
from bot.host import lookup
from bot.host.lobby import opening
from bot.host.play import turns
from bot.model.game import GameView, SeatView
from bot.model.levels import Level
from bot.store.models import StoredGame, StoredSeat
from rules import write_moves
from tests.support.harness import ADA, BEN


def test_a_view_has_no_field_for_a_secret_and_a_stored_game_is_no_view():
    assert not {"draft", "hint", "deal"} & {
        field.name for view in (GameView, SeatView) for field in fields(view)
    }
    assert not issubclass(StoredGame, GameView) and not issubclass(StoredSeat, SeatView)


async def test_a_player_sees_their_own_draft_and_no_other(harness):
    game = await harness.table(ADA, BEN)
    draft = write_moves((await harness.draft(ADA, game)).turn.moves)
    bens = await turns.look(harness.games, BEN, game)
    assert draft == (await harness.games.load(game)).seats[0].draft
    assert not bens.turn.moves and draft not in repr([vars(bens.game), *map(vars, bens.game.seats)])


async def test_a_dailys_later_dice_stay_in_the_store(harness):
    game = await daily.attempt(harness.games, ADA)
    first, *later = (await harness.games.load(game)).deal
    seen = repr(vars(await lookup.watch(harness.games, ADA, game)))
    assert first in seen and not any(roll in seen for roll in later)


async def test_no_sentence_is_stored_as_a_name(harness):
    game = (await opening.start_solo(harness.games, ADA, opening.Options(), Level.EASY)).id
    stored = await harness.games.load(game)
    assert [seat.name for seat in stored.seats] == ["Ada", ""]
    assert [*map(stored.name_of, stored.seats)] == ["Ada", "Easy computer"]
