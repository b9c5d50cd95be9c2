"""Help, and a person's own settings."""

from discord import app_commands

from bot.chat.buttons import tap
from bot.chat.handlers.options import VARIANT_CHOICES, VARIANT_HELP, ShortText
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.handlers.times import quiet_hours, zones
from bot.chat.reply import Reply
from bot.chat.screens import help as screens
from bot.chat.screens.questions import asking
from bot.chat.text import lines, plain
from bot.host import preferences
from bot.host.times.zones import zone_in_words
from bot.store.models import Notify
from rules import BASE, VARIANTS

_WHERE = {Notify.CHANNEL: "In the game's channel", Notify.DM: "By direct message", Notify.OFF: "Off"}


@rail.command(name="notify", description="Choose where you are pinged, and your quiet hours")
@app_commands.describe(
    where="Where to ping you when it is your turn",
    quiet="Hours with no pings, such as 22:00-07:00, or off",
    timezone="Your time zone: type a large city near you",
)
@app_commands.choices(where=[app_commands.Choice(name=name, value=key.value) for key, name in _WHERE.items()])
@app_commands.autocomplete(timezone=zones, quiet=quiet_hours)
@answered
async def notify(
    reply: Reply, where: str | None = None, quiet: ShortText | None = None, timezone: ShortText | None = None
) -> None:
    chosen = Notify(where) if where else None
    person = await preferences.set_notify(reply.host, reply.actor, chosen, quiet, timezone)
    hours = "none"
    if person.quiet_from is not None and person.quiet_to is not None:
        span = (
            "{:02}:{:02}".format(*divmod(minutes, 60)) for minutes in (person.quiet_from, person.quiet_to)
        )
        hours = " to ".join(span) + ". A ping waits until they end"
    await reply.private(
        lines(
            f"**Pings:** {_WHERE[Notify(person.notify)].lower()}.",
            f"**Quiet hours:** {hours}.",
            f"**Time zone:** {plain(zone_in_words(person.zone)) or 'not set'}.",
            "-# You get one ping when a round opens and one reminder, and are told when a slow game ends.",
        )
    )


@on_tap("help")
async def how_to_play(reply: Reply) -> None:
    await reply.private(screens.how_to_play(reply.interaction.client.settings.privacy_url))


@on_tap("privacy")
async def privacy(reply: Reply) -> None:
    await reply.private(screens.privacy(reply.interaction.client.settings.privacy_url))


rail.command(name="help", description="How to play, and every command")(answered(how_to_play))


@rail.command(name="rules", description="The rules, and our rulings")
@app_commands.describe(variant=VARIANT_HELP)
@app_commands.choices(variant=VARIANT_CHOICES)
@answered
async def rules(reply: Reply, variant: str = BASE.name) -> None:
    await rules_by_tap(reply, variant)


@on_tap("rules")
async def rules_by_tap(reply: Reply, variant: str) -> None:
    await reply.in_place(screens.rules_of(VARIANTS.get(variant, BASE)))


@rail.command(name="forget-me", description="Delete your name, settings, ratings and solo games")
@answered
async def forget_me(reply: Reply) -> None:
    question = (
        "This takes you out of your open games, and deletes your name, settings, ratings, scores, dailies "
        "and solo games, in every server. Games shared with others stay whole, with you as *Former player*. "
        "Messages already posted stay in Discord. It cannot be undone."
    )
    await reply.private(asking(question, "Forget me", tap("forget")))


@on_tap("forget")
async def forget_confirmed(reply: Reply) -> None:
    await preferences.forget(reply.host, reply.actor)
    await reply.in_place("You are forgotten. If you play again, you start afresh.")
