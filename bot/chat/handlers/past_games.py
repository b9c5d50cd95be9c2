"""After a game: its record, review and replay."""

from bot.chat.allowances import Allowance
from bot.chat.handlers.options import GameNumber, game_option, meant
from bot.chat.handlers.routing import answered, on_tap, rail
from bot.chat.message import File, Message
from bot.chat.reply import Reply
from bot.chat.screens import review as review_screens
from bot.chat.text import game_title, spaced
from bot.host.lookup import Purpose
from bot.host.replay import record_of
from bot.host.results import standings
from bot.model.errors import Advice, Refused
from rules import RulesError, read_moves
from rules.phrases import _, _n


@rail.command(name="export", description=_("Get a game's record as a text file"))
@game_option(Purpose.EXPORT)
@answered
async def export(reply: Reply, game: GameNumber | None = None) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found = await reply.watch(await meant(reply, game, Purpose.EXPORT))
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


@rail.command(name="review", description=_("Compare each of your turns with the expert's"))
@game_option(Purpose.LOOK_BACK)
@answered
async def review(reply: Reply, game: GameNumber | None = None) -> None:
    await review_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("review")
async def review_by_tap(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        await standings.past_game(reply.games, reply.actor, game)
    await reply.think_aloud()
    found = await standings.review(reply.games, reply.services.thinker, reply.actor, game)
    await reply.private(await reply.paint(review_screens.review, *found))


@on_tap("pair")
async def pair(reply: Reply, game: int, round: int, moves: str) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found, seat = await standings.past_game(reply.games, reply.actor, game)
    try:
        played = record_of(found).played(found.seats.index(seat))[round - 1]
        best = played.rewound().play_all(read_moves(moves))
    except (RulesError, IndexError):
        raise Refused(_("That turn is not from your game."), Advice.REVIEW_AGAIN) from None
    await reply.private(await reply.paint(review_screens.pair, found, played, best))


@rail.command(name="replay", description=_("Watch your board grow, round by round"))
@game_option(Purpose.LOOK_BACK)
@answered
async def replay(reply: Reply, game: GameNumber | None = None) -> None:
    await replay_by_tap(reply, await meant(reply, game, Purpose.LOOK_BACK))


@on_tap("replay")
async def replay_by_tap(reply: Reply, game: int) -> None:
    with reply.spending(Allowance.HEAVY_WORK):
        found, seat = await standings.past_game(reply.games, reply.actor, game)
    await reply.private(await reply.paint(review_screens.replay, found, seat))
