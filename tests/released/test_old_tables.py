"""Tables of the first release meet challenges and game nights."""

import pytest

from bot.host.lobby import editing, invitations, opening, rematches
from bot.host.lobby.invitations import Opponent
from bot.model.errors import Refused
from bot.model.options import Options
from bot.store.migrate import migrate
from tests.support.harness import ADA, BEN, CY
from tests.support.releases import RELEASES


@pytest.mark.parametrize("release", RELEASES[:1], ids=["1.0.0"])
async def test_nobody_walks_in_on_an_old_game_and_an_old_lobby_can_be_edited(upgraded):
    games = upgraded.games
    await migrate(games.store)
    with pytest.raises(Refused, match="already started"):
        await opening.join(games, CY, 2, catch_up=True)

    await opening.join(games, BEN, 6)
    assert (await editing.edit(games, CY, 6, {"seats": 7})).options.seats == 7
    assert (await rematches.rematch(games, ADA, 1)).setup.invited == (BEN.user_id,)
    challenge = await invitations.challenge(games, BEN, Opponent(CY.user_id, "Cy"), Options())
    assert (await opening.join(games, CY, challenge.id)).round == 1
