"""Selects, forms and context menus, as a player uses them."""

from tests.support.server import Player


async def pick(player, placeholder, *values, on=None):
    """Players for a select of people, or the value of an option."""
    on = on or player.last
    chosen = [value.member if isinstance(value, Player) else value for value in values]
    result = await player.member.select(on.message, chosen, custom_id=on.select(placeholder).custom_id)
    return await player._answer(result, on)


async def open_form(player, label, on=None):
    on = on or player.last
    shown = await player.member.click(on.message, custom_id=on.id_of(label))
    check_form(shown.modal)
    return shown


def prefilled(shown):
    """What a form would send if nothing were changed."""
    fields = [label["component"] for label in shown.modal["components"]]
    return {
        field["custom_id"]: [option["value"] for option in field["options"] if option.get("default")]
        if "options" in field
        else field.get("value", "")
        for field in fields
    }


async def submit(player, shown, **typed):
    values = prefilled(shown)
    values |= {name: [text] if isinstance(values[name], list) else text for name, text in typed.items()}
    return await player._answer(await player.member.submit_modal(shown, values), player.last)


async def edit(player, game=1, **typed):
    """Change a table through its form."""
    editor = await player.say("host edit", game=game)
    return await submit(player, await open_form(player, editor.labels[0]), **typed)


async def challenge_from_menu(player, opponent):
    result = await player.member.context_menu(player.channel, "Challenge to Railroad Ink", opponent.member)
    return await player._answer(result)


def check_form(modal):
    assert len(modal["title"]) <= 45 and len(modal["custom_id"]) <= 100 and 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        assert len(label["label"]) <= 45 and len(label.get("description") or "") <= 100
        assert len(label["component"].get("value") or "") <= label["component"].get("max_length", 4000)
