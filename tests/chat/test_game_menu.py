"""What lies behind the panel's Menu, and what follows Done."""

from tests.support.sample_turn import DICE, TURN


async def test_the_menu_has_the_score_the_boards_the_dice_and_the_rules(server):
    server.load_dice(DICE)
    ada, ben = await server.table("Ada", "Ben")
    await ben.say("draw", moves=f"F1 HHHH, {TURN}")
    await ben.say("done")
    panel = ada.last
    await ada.tap("Menu")
    assert "before the first round" in (await ada.tap("Boards")).text and "F1" not in panel.alts[0]

    await ada.say("draw", moves=TURN)
    await ada.say("done")
    assert "If the game ended now" in (await ada.tap("Menu")).text and "errors" in ada.last.text
    boards = await ada.tap("Boards")
    assert "**Ben** · after round 1" in boards.text and "2 specials left" in boards.text
    assert "highway crossing" not in boards.text and "railway crossing" in boards.text
    assert "**Ada**" in (await ada.tap("Ada")).text
    assert "overpass" in (await ada.tap("Dice")).alts[0]
    assert "7 rounds" in (await ada.tap("Rules")).text
    assert "round 2 of 7" in (await ada.tap("My board")).text


async def test_a_spectator_gets_the_boards_and_an_outsider_does_not(server):
    ada, ben = await server.table("Ada", "Ben")
    await ada.play_rounds(2, ben)
    cy = server.player("Cy")
    await cy.tap("Open my board", server.post("Round 3 of"))
    boards = await cy.tap("Boards")
    assert boards.private and "after round 2" in boards.text and "My board" not in boards.labels
    assert "after round 1" in (await cy.tap("Earlier")).text
    assert "after round 2" in (await cy.press("rail:boards:1:3:0")).text, "The open round is secret."

    di = server.elsewhere("Di")
    assert not (await di.press("rail:boards:1:0:0", await di.say("help"))).files


async def test_done_leads_to_the_most_urgent_game_that_waits(server):
    ada, _ = await server.table("Ada", "Ben", pace="24h")
    for name, pace in (("Cy", "24h"), ("Di", "8h")):
        await ada.say("new", pace=pace)
        lobby = server.posts()[-1]
        await server.player(name).tap("Join", lobby)
        await ada.tap("Start", lobby)
    assert "2 more games wait for you" in (await ada.type_turn(1)).text
    assert "Game 3 · round 1" in (await ada.tap("Next game: Di")).text
    assert "1 more game waits for you" in (await ada.tap_turn(3)).text
    await ada.tap("Next game: Cy")
    assert not any("Next" in label for label in (await ada.tap_turn(2)).labels)


async def test_a_waiting_panel_moves_to_the_new_round_by_itself(server):
    ada, ben = await server.table("Ada", "Ben", pace="5m")
    panel = await ada.tap_turn()
    await ben.type_turn()
    assert "round 2 of 7" in panel.text and "Pick a space" in panel.text
    assert (await server.game()).seat_of(ada.id).seen_round == 1, "She may have walked away."
    await ben.say("board")

    await server.wait(minutes=6)
    assert "round 3 of 7" in panel.text and "Round 2 closed before you were done" in panel.text
    await ada.tap_turn()


async def test_a_panel_opened_from_a_post_moves_and_the_post_is_not_touched(server):
    _, ben = await server.table("Ada", "Ben", pace="5m")
    server.bot.services.defer_until = float("inf")
    post = server.post("Round 1 of")
    panel = await ben.tap("Open my board", post)
    await server.wait(minutes=6)
    assert "round 2 of 7" in panel.text and "Pick a space" not in post.text


async def test_a_panel_that_shows_something_else_or_is_too_old_stays(server):
    ada, ben, cy = await server.table("Ada", "Ben", "Cy", pace="1h")
    old = await ben.type_turn()
    await server.wait(minutes=15)
    await ada.tap_turn()
    menu = await ada.tap("Menu")
    await cy.type_turn()
    assert "You are done" in old.text and "If the game ended now" in menu.text
    assert not [request for request in server.env.http_requests if "@original" in request.path]


async def test_a_round_that_closes_while_the_answer_is_on_its_way_moves_the_panel_too(server):
    ada, _ = await server.table("Ada", "Ben", pace="5m")
    await ada.tap_moves(await ada.plan())
    redrawn, live = [], server.bot.services.work.live_panels
    await server.within(live.round_closed(1, 1))
    keep = live.keep

    async def note(panel):
        redrawn.append(panel.round)

    live.keep = lambda user, game, panel: keep(user, game, panel._replace(redraw=note))
    await ada.tap("Done")
    assert redrawn == [1]
