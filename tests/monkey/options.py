"""The commands of the tree, and values for their options: offered ones, plausible ones and junk."""

from discord import AppCommandOptionType as Type
from discord import AppCommandType

from rules import VARIANTS
from tests.support.play import random_record

JUNK = (
    *("0", "-1", "12", "1m", "99999999999999999999 days", "none", "off", "11-7", "B1", "B1 H.H., B1 H.H."),
    *(
        "resign",
        "meteor N",
        " ",
        ".",
        "@everyone <@&1>",
        "`*_~|>",
        "'; DROP TABLE games; --",
        "{0} %s",
        "a:b#c",
    ),
    *("\u202eדנה", "🚂" * 40, "a" + "\u0301" * 60, "٣", "²", "x" * 6000, "line\nbreak", "\x00"),
)


def commands_in(tree):
    """Each command's options, by its full name."""

    def leaves(command, path):
        options = command.get("options", [])
        inner = [o for o in options if Type(o["type"]) in (Type.subcommand, Type.subcommand_group)]
        if not inner:
            yield " ".join(path), options
        for option in inner:
            yield from leaves(option, [*path, option["name"]])

    return dict(
        leaf
        for command in tree.get_commands(type=AppCommandType.chat_input)
        for leaf in leaves(command.to_dict(tree), [command.name])
    )


async def fill(world, source, person, place, name, options):
    filled = {}
    for option in options:
        if Type(option["type"]) in (Type.role, Type.channel) and place.guild_id not in world.guilds:
            continue  # A private chat has none to pick.
        if option.get("required") or source.random() < 0.4:
            value = await _offered(world, source, person, place, name, option, filled)
            filled[option["name"]] = _made_up(world, source, place, option) if value is None else value
    return filled


async def _offered(world, source, person, place, name, option, filled):
    if option.get("choices"):
        return source.choice(option["choices"])["value"]
    if not option.get("autocomplete") or source.random() < 0.2:
        return None
    typed = source.choice(JUNK)[:100] if source.random() < 0.2 else ""
    if not (choices := await world.suggestions(person, place, name, option["name"], typed, filled)):
        return None
    choice = source.choice(choices)
    # Discord's clients sometimes submit the label.
    by_label = Type(option["type"]) == Type.string and source.random() < 0.2
    return choice["name"][: option.get("max_length")] if by_label else choice["value"]


def _made_up(world, source, place, option):
    match Type(option["type"]):
        case Type.string:
            return source.choice(JUNK)[: option.get("max_length")].ljust(option.get("min_length", 1), "x")
        case Type.integer | Type.number:
            least, most = option.get("min_value", 1 - 2**53), option.get("max_value", 2**53 - 1)
            ((games,),) = world.server.sql("SELECT count(*) FROM games")
            small = [source.randint(1, games + 2)] * 6
            return max(least, min(most, source.choice([least, most, 0, *small])))
        case Type.boolean:
            return source.random() < 0.5
        case Type.user | Type.mentionable:
            return source.choice(world.people).user
        case Type.role:
            return source.choice(
                [world.guilds[place.guild_id].default_role, *[world.clubs[place.guild_id]] * 3]
            )
        case Type.channel:
            return source.choice([*world.guilds[place.guild_id].channels.values()])
        case Type.attachment:
            record = random_record(source.choice([*VARIANTS.values()]), source.random(), rounds=2)
            return "paper.txt", source.choice([*source.sample(JUNK, 1), str(record)]).encode()
    raise AssertionError(f"The monkey has no values for {option}.")
