"""Contests' cards, as the outbox keeps them current."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from bot.features.deals.logic import cards, codes, contests, daily, same_dice
from bot.host.delivery import outbox
from bot.model.numbers import DAY
from tests.support.harness import ADA, BEN

CHALLENGE = "Challenge on these dice"


@given(st.integers(0, 2**50 - 1))
def test_a_code_spells_its_number(number):
    code = codes.code_of(number)
    assert codes.number_of(codes.read_code(code.lower())) == number
    assert str(cards.owner_of(code)) == "a contest"


async def test_a_deleted_card_is_not_sent_again_but_can_be_posted_again(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("solo")
    await ada.play_out()
    card = await ada.tap(CHALLENGE, server.post("Results"))
    await ben.tap("Play", card)
    server.env.backend.delete_message(card.channel_id, card.id)
    await ben.play_out(game=2)
    await server.wait(minutes=5)
    assert not server.posts(containing="Same-dice")
    assert "Ben" in (await ada.tap(CHALLENGE, server.post("Results"))).text
    assert not ada.last.private


async def test_an_edit_that_discord_fails_is_made_after_a_restart(server):
    ada, ben = server.player("Ada"), server.player("Ben")
    await ada.say("solo")
    await ada.play_out()
    card = await ada.tap(CHALLENGE, server.post("Results"))
    await server.tick()
    await ben.tap("Play", card)
    server.env.inject_error("PATCH", f"/channels/*/messages/{card.id}", status=403, code=30046, times=1)
    await ben.play_out(game=2)
    assert "Ben" not in card.text
    await server.restart(minutes=2)
    await server.tick()
    assert "Ben" in card.text


async def test_only_the_newest_cards_are_edited_and_the_edit_is_owed_with_the_result(harness):
    games = harness.games
    await harness.play_out(game := await daily.attempt(games, ADA), ADA)
    harness.now += 2 * DAY
    code = await contests.open_contest(games, ADA, game)
    for channel in range(1, 8):
        there = replace(ADA, channel_id=channel)
        await cards.claim(games, there, code)
        await cards.follow(games, there, code, 100 + channel, harness.now, "en")

    async def edited():
        messages = []
        while claim := await outbox.claim(games, cards.owner_of(code)):
            claim.outcomes.update({post.id: post.message_id for post in claim.posts})
            messages += claim.outcomes.values()
            await outbox.settle(games, claim)
        return messages

    await edited()
    attempt = await same_dice.start(games, BEN, await contests.deal_of(games, code))
    await contests.enter(games, BEN, code)
    assert await edited() == []
    await harness.play_out(attempt.game_id, BEN)
    assert await edited() == [103, 104, 105, 106, 107]
