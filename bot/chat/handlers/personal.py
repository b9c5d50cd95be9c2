"""Help, and a person's own settings."""

from discord import app_commands

from bot.chat.buttons import tap
from bot.chat.handlers.options import VARIANT_CHOICES, VARIANT_HELP, ShortText
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.handlers.times import quiet_hours, zones
from bot.chat.installs import user_install_link
from bot.chat.reply import Reply
from bot.chat.screens import help as screens
from bot.chat.screens.questions import asking
from bot.chat.text import lines, plain, small
from bot.host import preferences
from bot.host.times.quiet_hours import time_of_day
from bot.host.times.zones import zone_in_words
from bot.model.preferences import Notify
from rules import BASE, VARIANTS
from rules.phrases import _

_WHERE = {Notify.CHANNEL: _("In the game's channel"), Notify.DM: _("By direct message"), Notify.OFF: _("Off")}
_PINGS = {
    Notify.CHANNEL: _("**Pings:** in the game's channel."),
    Notify.DM: _("**Pings:** by direct message."),
    Notify.OFF: _("**Pings:** off."),
}


@rail.command(name="notify", description=_("Choose where you are pinged, and your quiet hours"))
@app_commands.describe(
    where=_("Where to ping you when it is your turn"),
    quiet=_("Hours with no pings, such as 22:00-07:00, or off"),
    timezone=_("Your time zone: type a large city near you"),
)
@app_commands.choices(where=[app_commands.Choice(name=name, value=key.value) for key, name in _WHERE.items()])
@app_commands.autocomplete(timezone=zones, quiet=quiet_hours)
@answered
async def notify(
    reply: Reply, where: str | None = None, quiet: ShortText | None = None, timezone: ShortText | None = None
) -> None:
    chosen = Notify(where) if where else None
    person = await preferences.set_notify(reply.games, reply.actor, chosen, quiet, timezone)
    hours = _("**Quiet hours:** none.")
    if person.quiet_from is not None and person.quiet_to is not None:
        start, end = map(time_of_day, (person.quiet_from, person.quiet_to))
        hours = _("**Quiet hours:** {start} to {end}. A ping waits until they end.", start=start, end=end)
    zone = plain(zone_in_words(person.zone)) or _("not set")
    await reply.private(
        lines(
            _PINGS[person.notify],
            hours,
            _("**Time zone:** {zone}.", zone=zone),
            small(
                _("You get one ping when a round opens and one reminder, and are told when a slow game ends.")
            ),
        )
    )


@on_tap("help")
async def how_to_play(reply: Reply) -> None:
    link = user_install_link(reply.interaction.client)
    await reply.private(screens.how_to_play(reply.services.privacy_url, link))


@on_tap("privacy")
async def privacy(reply: Reply) -> None:
    await reply.private(screens.privacy(reply.services.privacy_url))


rail.command(name="help", description=_("How to play, and every command"))(answered(how_to_play))


@rail.command(name="rules", description=_("The rules, and our rulings"))
@app_commands.describe(variant=VARIANT_HELP)
@app_commands.choices(variant=VARIANT_CHOICES)
@answered
async def rules(reply: Reply, variant: str = BASE.name) -> None:
    await rules_by_tap(reply, variant)


@on_tap("rules")
async def rules_by_tap(reply: Reply, variant: str) -> None:
    await reply.in_place(screens.rules_of(VARIANTS.get(variant, BASE)))


@rail.command(name="forget-me", description=_("Delete your name, settings, ratings and solo games"))
@answered
async def forget_me(reply: Reply) -> None:
    question = _(
        "This takes you out of your open games, and deletes your name, settings, ratings, "
        "scores, dailies and solo games, in every server. Games shared with others stay whole, "
        "with you as *Former player*. Messages already posted stay in Discord. It cannot be "
        "undone."
    )
    await reply.private(asking(question, _("Forget me"), tap("forget")))


@on_tap("forget")
async def forget_confirmed(reply: Reply) -> None:
    await preferences.forget(reply.games, reply.actor)
    await reply.in_place(_("You are forgotten. If you play again, you start afresh."))
