"""What is asked privately on the way to a seat, or to the start."""

from bot.chat.buttons import DANGER, GO, MAIN, Button, in_rows, tap
from bot.chat.game_status import open_button
from bot.chat.home.notify import ALLOW_CHALLENGES, REFUSE_CHALLENGES
from bot.chat.lobby.post import host_name, pace_in_words, start_line, table_title, terms_in_brief
from bot.chat.message import Message
from bot.chat.text import bold, channel_link, dotted, lines, names, paragraphs, relative, spaced
from bot.model.game import GameView, SeatView
from rules.phrases import Phrase, _, _n


def started(game: GameView, news: str = "") -> Message:
    return Message(spaced(news, _("Game {game} has started.", game=game.id)), [[open_button(game.id, MAIN)]])


def starting_early(game: GameView, expecting: list[SeatView]) -> Message:
    text = spaced(
        _("Game {game} is set to start {when}.", game=game.id, when=relative(game.options.start.at)),
        _("To start sooner, I must first ask {players}.", players=names(expecting, game)),
    )
    return Message(
        text,
        [[Button(_("Cancel"), tap("cancel")), Button(_("Ask them"), tap("start-sooner", game.id), MAIN)]],
    )


def starting_without(game: GameView, unready: list[SeatView]) -> Message:
    text = _n(
        "{players} has yet to accept the change to game {game}. You can wait, change it back, or start "
        "without them.",
        "{players} have yet to accept the change to game {game}. You can wait, change it back, or start "
        "without them.",
        len(unready),
        players=names(unready, game),
        game=game.id,
    )
    without = Button(_("Start without them"), tap("start-without", game.id, game.setup.edition), DANGER)
    return Message(text, [[Button(_("Cancel"), tap("cancel")), without]])


def terms_buttons(game: GameView) -> list[Button]:
    return [
        Button(_("I am still in"), tap("still-in", game.id, game.setup.edition), GO),
        Button(_("Leave"), tap("stand-down", game.id)),
    ]


def changed_again(game: GameView) -> Message:
    heading = _("Game {game} has changed again. Are you still in?", game=game.id)
    return Message(lines(heading, terms_in_brief(game)), [terms_buttons(game)])


def catching_up(game: GameView) -> Message:
    text = lines(
        _n(
            "Game {game} is in round {round}. You can catch up: you play the round that you missed, with "
            "the same dice, while the table goes on.",
            "Game {game} is in round {round}. You can catch up: you play the {count} rounds that you missed, "
            "with the same dice, while the table goes on.",
            game.round - 1,
            game=game.id,
            round=game.round,
        ),
        _("You would be a guest: your score is shown, with no place and no rating."),
    )
    return Message(
        text, [[Button(_("Cancel"), tap("cancel")), Button(_("Catch up"), tap("catch-up", game.id), GO)]]
    )


def open_tables(games: list[GameView]) -> Message:
    def entry(game: GameView) -> Phrase:
        seats = _("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.options.seats)
        stage = _("It is in round {round}.", round=game.round) if game.round else start_line(game)
        if game.setup.challenge:
            stage = _("A challenge to you, which starts as soon as you join.")
        facts = dotted(
            channel_link(game.channel_id),
            None if game.round else host_name(game),
            pace_in_words(game.pace),
            seats,
        )
        return lines(bold(table_title(game)), facts, stage)

    buttons = [Button(_("Join game {game}", game=game.id), tap("enter", game.id), MAIN) for game in games]
    return Message(rows=in_rows(buttons)).add(_("Tables that you can join"), paragraphs(*map(entry, games)))


def declined(until: int) -> Message:
    text = _(
        "You have declined. Nobody can challenge you, or ping you with an invitation, until {time}.",
        time=f"<t:{until}:f>",
    )
    return Message(text, [[ALLOW_CHALLENGES, REFUSE_CHALLENGES]])
