"""A cup's buttons, for a test that has no post at hand. Players do not see `/rail-cup`."""

_IDS = {"Join": "join:{}", "Leave": "drop:{}", "Standings": "page:{}:0", "Export": "export:{}"}


async def tap_in_cup(player, label, cup=1):
    return await player.press(f"rail:cup-{_IDS[label].format(cup)}", await player.say("railroad"))


async def withdraw(player, cup=1):
    await tap_in_cup(player, "Leave", cup)
    return await player.tap("Withdraw")
