"""A game's record and its result, on request."""

from bot.chat.allowances import Allowance
from bot.chat.buttons import tap
from bot.chat.command_options import GameNumber, game_option, meant, picked_game
from bot.chat.forms import MOST_OPTIONS, Select
from bot.chat.game_status import game_label
from bot.chat.message import File, Message
from bot.chat.posts.composing import overview
from bot.chat.reply import Reply
from bot.chat.routing import answered, on_tap, rail
from bot.chat.shortcuts import HOME, ME
from bot.chat.text import game_title, spaced
from bot.host import lookup
from bot.host.lookup import Purpose
from bot.host.replay import record_of
from bot.model.errors import Advice, Refused
from rules.phrases import _, _n


@rail.command(name="export", description=_("Get a game's record as a text file"))
@game_option(Purpose.EXPORT)
@answered
async def export(reply: Reply, game: GameNumber | None = None) -> None:
    await _export(reply, await meant(reply, game, Purpose.EXPORT))


@on_tap("exports")
async def offer_exports(reply: Reply) -> None:
    games = await lookup.games_to_offer(reply.games, reply.actor, Purpose.EXPORT)
    labels = {str(game.id): game_label(game) for game in games if game.round > 1 and game.traits.recorded}
    if not labels:
        raise Refused(_("You have no game here yet."), Advice.PLAY_SOLO)
    select = Select(_("Which game"), tap("pick-export"), dict([*labels.items()][:MOST_OPTIONS]))
    await reply.in_place(Message(_("Get a game's record as a text file"), [[ME, HOME]], selects=(select,)))


@on_tap("pick-export")
async def pick_export(reply: Reply) -> None:
    await _export(reply, picked_game(reply))


async def _export(reply: Reply, game_id: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(game_id)
    record = record_of(found)
    if not record.rolls:
        raise Refused(
            _("No round of game {game} has closed yet, so there is nothing to export.", game=found.id)
        )
    text = spaced(
        _n(
            "**{title}**: {count} round.",
            "**{title}**: {count} rounds.",
            len(record.rolls),
            title=game_title(found),
        ),
        _("The open round is left out, since drafts are secret.") if found.open else None,
    )
    await reply.private(Message(text, files=[File(f"railroad-ink-{found.id}.txt", str(record).encode())]))


@on_tap("past")
async def past(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(game)
    await reply.private(await reply.paint(overview, found, await reply.result_extras(found)))
