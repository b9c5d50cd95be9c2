"""Help, and a person's own settings."""

import asyncio

from discord import app_commands

from bot.chat import forms
from bot.chat.allowances import Allowance
from bot.chat.buttons import tap
from bot.chat.command_options import LANGUAGE_CHOICES, VARIANT_CHOICES, VARIANT_HELP, ShortText
from bot.chat.home import help as screens
from bot.chat.home.notify import WHERE, settings, times_form
from bot.chat.installs import user_install_link
from bot.chat.permissions import manages_server
from bot.chat.questions import asking
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.chat.shortcuts import HOME
from bot.chat.times.suggestions import holidays, quiet_hours, zones
from bot.host import forgetting, lookup, preferences
from bot.host.lobby import invitations
from bot.model.posts import Owner
from bot.model.preferences import Notify, Person
from bot.times.moments import ends_a_holiday
from rules import BASE, VARIANTS
from rules.phrases import _


@rail.command(
    name="notify", description=_("Choose where you are pinged, your quiet hours, a holiday, or your language")
)
@app_commands.describe(
    where=_("Where to ping you when it is your turn"),
    quiet=_("Hours with no pings, such as 22:00-07:00, or off"),
    timezone=_("Your time zone: type a large city near you"),
    away=_("Have your slow games wait: 5 days, until 3 Jan, or off"),
    challenges=_("Whether people may challenge you, and ping you with invitations"),
    language=_("The language of what only you see"),
)
@app_commands.choices(
    where=[app_commands.Choice(name=name, value=key.value) for key, name in WHERE.items()],
    language=LANGUAGE_CHOICES,
)
@app_commands.autocomplete(timezone=zones, quiet=quiet_hours, away=holidays)
@answered
async def notify(
    reply: Reply,
    where: str | None = None,
    quiet: ShortText | None = None,
    timezone: ShortText | None = None,
    away: ShortText | None = None,
    challenges: bool | None = None,
    language: str | None = None,
) -> None:
    person = await _save(reply, Notify(where) if where else None, quiet, timezone, away)
    if challenges is not None:
        person = await invitations.take_challenges(reply.games, reply.actor, challenges)
    if language:
        reply.language = await reply.services.languages.choose(
            reply.games, Owner.person(person.user_id), language
        )
    await _show_settings(reply, person)


async def _save(
    reply: Reply, where: Notify | None, quiet: str | None, zone: str | None, away: str | None
) -> Person:
    leaves = away and not await asyncio.to_thread(ends_a_holiday, away, reply.games.now(), reply.language)
    with reply.spending(Allowance.POSTS if leaves else None):
        return await preferences.set_notify(
            reply.games, reply.actor, where, quiet, zone, away, reply.language
        )


@on_tap("settings")
async def show_settings(reply: Reply) -> None:
    await _show_settings(reply, await preferences.person(reply.games, reply.actor))


@on_tap("pick-pings")
async def pick_pings(reply: Reply) -> None:
    where = next((each for each in Notify if each in forms.selected(reply.interaction)), None)
    await _show_settings(reply, await _save(reply, where, None, None, None))


@on_tap("pick-language")
async def pick_language(reply: Reply) -> None:
    for code in forms.selected(reply.interaction):
        reply.language = await reply.services.languages.choose(
            reply.games, Owner.person(reply.actor.user_id), code
        )
    await show_settings(reply)


@on_tap("text-boards")
async def set_text_boards(reply: Reply, wanted: int) -> None:
    await preferences.set_text_boards(reply.games, reply.actor, bool(wanted))
    await show_settings(reply)


@on_tap("ask-times")
async def ask_times(reply: Reply) -> None:
    reply.expect_form()
    await reply.ask(times_form(await preferences.person(reply.games, reply.actor)))


@on_tap("save-times")
async def save_times(reply: Reply) -> None:
    """Emptied quiet hours are switched off. An empty time zone or holiday is left as it is."""
    quiet, zone, away = (reply.entered.get(name, "") for name in ("quiet", "timezone", "away"))
    zone_given, away_given = (text if text.strip() else None for text in (zone, away))
    await _show_settings(
        reply, await _save(reply, None, quiet if quiet.strip() else "off", zone_given, away_given)
    )


@on_tap("end-holiday")
async def end_holiday(reply: Reply) -> None:
    await _show_settings(
        reply, await preferences.set_notify(reply.games, reply.actor, None, None, None, "off")
    )


@on_tap("challenges")
async def take_challenges(reply: Reply, wanted: int) -> None:
    await _show_settings(reply, await invitations.take_challenges(reply.games, reply.actor, bool(wanted)))


async def _show_settings(reply: Reply, person: Person) -> None:
    now = reply.games.now()
    games = await lookup.my_games(reply.games, reply.actor) if person.holiday_until(now) else []
    language = await reply.services.languages.setting(Owner.person(person.user_id))
    await reply.in_place(settings(person, language, games, now))


@on_tap("help")
async def how_to_play(reply: Reply) -> None:
    link, is_admin = user_install_link(reply.interaction.client), manages_server(reply.interaction)
    await reply.private(
        screens.how_to_play(reply.services.privacy_url, link, is_admin and not reply.actor.bot_absent)
    )


@on_tap("help-commands")
async def list_commands(reply: Reply) -> None:
    await reply.in_place(screens.commands())


@on_tap("privacy")
async def privacy(reply: Reply) -> None:
    await reply.private(screens.privacy(reply.services.privacy_url))


rail.command(name="help", description=_("How to play"))(answered(how_to_play))


@rail.command(name="rules", description=_("The rules, and our rulings"))
@app_commands.describe(variant=VARIANT_HELP)
@app_commands.choices(variant=VARIANT_CHOICES)
@answered
async def rules(reply: Reply, variant: str = BASE.name) -> None:
    await rules_by_tap(reply, variant)


@on_tap("rules")
async def rules_by_tap(reply: Reply, variant: str) -> None:
    message = screens.rules_of(VARIANTS.get(variant, BASE))
    message.rows.append([HOME])
    await reply.in_place(message)


@on_tap("ask-forget")
async def forget_me(reply: Reply) -> None:
    question = _(
        "This takes you out of your open games, and deletes your name, settings, ratings, "
        "scores, dailies and solo games, in every server. Games shared with others stay whole, "
        "with you as *Former player*. Messages already posted stay in Discord. It cannot be "
        "undone."
    )
    await reply.private(asking(question, _("Forget me"), tap("forget")))


rail.command(name="forget-me", description=_("Delete your name, settings, ratings and solo games"))(
    answered(forget_me)
)


@on_tap("forget")
async def forget_confirmed(reply: Reply) -> None:
    await forgetting.forget(reply.games, reply.actor)
    reply.services.languages.forget(reply.actor.user_id)
    await reply.in_place(_("You are forgotten. If you play again, you start afresh."))
