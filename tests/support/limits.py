"""Discord's limits on a message, which the simulator does not all enforce."""

import re

import discord


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_message(message):
    assert units(message.content) <= 2000
    assert len(message.embeds) <= 10
    assert sum(units(embed.title) + units(embed.description) for embed in message.embeds) <= 6000
    assert all(units(embed.description) <= 4096 and units(embed.title) <= 256 for embed in message.embeds)
    assert len(message.attachments) <= 10
    for file in message.attachments:
        assert file.size < 10 * 2**20
        assert file.filename.endswith((".txt", ".csv", ".zip", ".xlsx")) or 0 < len(file.description) <= 1024
    alts = {f"attachment://{file.filename}": file.description for file in message.attachments}
    shown = [embed.to_dict()["image"] for embed in message.embeds if embed.image.url]
    assert len({image["url"] for image in shown}) == len(shown)
    assert all(alts[image["url"]] == image.get("description") for image in shown)
    assert len(message.components) <= 5
    buttons = [button for row in message.components for button in row.children]
    assert all(1 <= len(row.children) <= 5 for row in message.components)
    assert len({button.custom_id or button.url for button in buttons}) == len(buttons)
    for button in buttons:
        assert len(button.custom_id) <= 100 if button.custom_id else len(button.url) <= 512
        if isinstance(button, discord.SelectMenu):
            assert (
                units(button.placeholder) <= 150
                and max(len(button.options), len(button.default_values)) <= 25
            )
        else:
            assert units(button.label) <= 80 and (button.label or button.emoji)
    assert not message.mention_everyone


def check_choices(choices):
    assert len(choices) <= 25
    assert all(1 <= units(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)


def check_command(command):
    """Gives the characters that count towards a command's 8,000."""
    if "description" not in command:  # A context menu.
        assert 1 <= len(command["name"]) <= 32
        return len(command["name"])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    description = _longest(command, "description")
    assert 1 < description <= 100
    assert not command.get("name_localizations")
    options, choices = command.get("options", []), command.get("choices", [])
    assert len(options) <= 25 and len(choices) <= 25
    own = (
        len(command["name"]) + description + sum(_longest(c, "name") + len(str(c["value"])) for c in choices)
    )
    return own + sum(map(check_command, options))


def _longest(part, field):
    return max(map(len, [part[field], *(part.get(f"{field}_localizations") or {}).values()]))
