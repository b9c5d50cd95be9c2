import tracemalloc
from itertools import permutations

import numpy as np
import pytest

from bot.ai import play
from bot.ai.engine import PLAYED, patterns, tables
from bot.ai.engine.weights import HIDDEN, VALUE_ROWS, WeightsInUse, load_weights, shipped_weights
from bot.model.levels import Level
from rules import Longest
from tests.support.computer_games import rolls_of

pytestmark = pytest.mark.slow


def test_weights_saved_before_a_feature_was_added_still_load(tmp_path):
    whole = load_weights(shipped_weights("base"))
    np.savez(tmp_path / "older.npz", features=whole[:100], layers=whole[HIDDEN : HIDDEN + 50])
    whole[100:HIDDEN] = whole[HIDDEN + 50 :] = 0
    assert (load_weights(tmp_path / "older.npz") == whole).all()


@pytest.mark.parametrize("variant", PLAYED, ids=str)
def test_shipped_weights_use_every_lane_and_have_the_move_filter_that_the_plans_rely_on(variant):
    weights = load_weights(shipped_weights(variant.name))
    assert weights[:HIDDEN].any(axis=0).all()
    assert weights[VALUE_ROWS:].any()


def test_no_variant_is_played_with_what_another_left_behind():
    alone = {variant.name: load_weights(shipped_weights(variant.name)) for variant in PLAYED}
    in_use = WeightsInUse()
    for pair in permutations(alone, 2):
        for name in pair:
            assert (in_use.of(name) == alone[name]).all(), pair


def test_weights_are_read_again_after_a_change_that_failed():
    in_use = WeightsInUse()
    before = in_use.of("lava").copy()
    with pytest.raises(FileNotFoundError):
        in_use.of("missing")
    assert (in_use.of("lava") == before).all()


def test_playing_every_variant_takes_no_more_memory_than_playing_one():
    play.warm_up(Level.STRONG)
    tracemalloc.start()
    try:
        for variant in PLAYED:
            play.play_game(variant, rolls_of(variant, 0), Level.STRONG, Longest.CLASSIC)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < load_weights(shipped_weights("base")).nbytes / 4


def fit(sights, tile):
    around = sum(sight << 3 * side for side, sight in enumerate(sights))
    return patterns.fit_of(around, tables.TILES.index(tile))


def test_a_tile_has_the_same_weights_however_it_and_its_neighbours_are_turned_or_mirrored():
    sights = (tables.SEES_HIGHWAY, tables.SEES_EMPTY, tables.SEES_RAILWAY, tables.SEES_BLANK)
    fits = set()
    for tile in ("HH..", "H..H", "H.R.", "HHRR", "HRRH"):
        ways = {
            fit(seen[turn:] + seen[:turn], sides[turn:] + sides[:turn])
            for seen, sides in ((sights, tile), (sights[::-1], tile[::-1]))
            for turn in range(4)
        }
        assert len(ways) == 1, tile
        fits |= ways
    assert len(fits) == 5
