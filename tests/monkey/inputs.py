"""What the monkey enters in selects and forms."""

from discord import ComponentType

from tests.monkey.options import JUNK
from tests.support.forms import check_form, prefilled

_PLAUSIBLE = ("", "2", "7", "5m", "none", "when full", "in 10m", "2 days", "tomorrow 8pm Paris", "Fridays")


def choices_for(select, source, members, channels, roles):
    offered = {
        ComponentType.user_select: members,
        ComponentType.channel_select: channels,
        ComponentType.role_select: roles,
    }.get(select.type, [option.value for option in select.options])
    return source.sample(offered, source.randint(select.min_values, min(select.max_values, len(offered), 3)))


def filled_in(shown, source):
    check_form(shown.modal)
    values = prefilled(shown)
    for field in (label["component"] for label in shown.modal["components"]):
        must_choose = "options" in field and field.get("required", True) and not values[field["custom_id"]]
        if source.random() < 0.5 and not must_choose:
            continue
        if "options" in field:
            values[field["custom_id"]] = [source.choice(field["options"])["value"]]
        else:
            values[field["custom_id"]] = source.choice(JUNK + _PLAUSIBLE * 4)[: field["max_length"]]
    return values
