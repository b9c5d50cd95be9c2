"""One player's whole screen, as JSON. It is made from their view, so it holds only what a panel may show."""

from bot.host.access import why_unseated
from bot.host.play import lessons
from bot.host.play.turns import PlayerView
from bot.host.play.versions import version_of
from bot.host.replay import board_of, score_of, variant_of
from bot.model.game import GameView, SeatView, Status
from bot.model.numbers import date_of
from bot.web import offers
from bot.web.boards import Sprites, board_view
from bot.web.offers import Json
from render import touch
from render.describe import isolated, round_title
from render.language import Language
from rules import Draw, Longest, Turn, write_moves
from rules.moves import Moves
from rules.phrases import _, _n, all_of, joined

_MOST_NAMED = 4


def screen(player: PlayerView, language: Language, sprites: Sprites) -> Json:
    game, turn, say = player.game, player.turn, language.say
    variant = variant_of(game)
    board = turn.board if turn else board_of(game, player.seat)
    opening = turn if turn and not turn.moves else None
    shown = {
        "game": game.id,
        "version": version_of(player),
        "round": player.stamp.round,
        "revision": player.stamp.revision,
        "phase": "over" if not turn else "done" if player.seat.done else "drawing",
        "title": say(_title(game, language)),
        "heading": say(round_title(variant, turn.round) if turn else _("Game over")),
        "deadline": game.deadline if turn else None,
        "clock": say(_clock(player)) if turn else "",
        "seats": [_seat(game, seat, player.seat, language) for seat in game.seats],
        "board": board_view(variant, Longest(game.longest), board, language, sprites, opening),
    }
    if not turn:
        return shown | {"prompt": say(_ending(player, language)), "pieces": [], "choices": [], "movable": {}}
    return shown | _turn(player, turn, language, sprites)


def _turn(player: PlayerView, turn: Turn, language: Language, sprites: Sprites) -> Json:
    game, done, say = player.game, player.seat.done, language.say
    lesson = lessons.progress(turn) if game.traits.guided else None
    legal: Moves = () if done else turn.legal_moves()
    if lesson:
        legal = lesson.wanted if len(lesson.wanted) == 1 else ()
    may_end = turn.unfinished() is None and not (lesson and lesson.wanted)
    shown = {
        "pieces": offers.pieces(turn, legal, language),
        "choices": offers.choices(turn, legal, language),
        "movable": {} if done or lesson else offers.movable(turn),
        "events": [*map(sprites.name, touch.event_dice(turn.variant, turn.roll))],
        "event": say(turn.variant.event_in_words(turn.roll)),
        "mayEnd": may_end and not done,
        "mayUndo": bool(turn.moves),
        "hints": game.options.hints,
        "prompt": say(_waiting(game) if done else _next_step(turn, may_end=may_end)),
    }
    if player.overtaken and not done:
        late = _("Round {round} closed before you were done.", round=turn.round - 1)
        shown["prompt"] = say(joined(" ", (late, turn.variant.reminder(turn))))
    if lesson:
        shown["heading"] = say(_("Tutorial · step {step} of {steps}", step=lesson.number, steps=lesson.steps))
        shown["lesson"] = {
            "text": say(lesson.step.text),
            "instruction": say(_instruction(lesson.wanted)),
            "moves": write_moves(lesson.wanted) if len(lesson.wanted) > 1 else "",
        }
    return shown


def _instruction(wanted: Moves) -> str:
    """What to touch next in a lesson."""
    match wanted:
        case ():
            return _("👉 Press {button}.", button=_("Done"))
        case (Draw(space, tile),):
            return _("👉 Tap the {tile}, then {space}.", tile=tile.name, space=space)
        case (move,):
            return _("👉 Choose: {move}.", move=move.in_words())
    return _("👉 Press {button}.", button=_("Draw them for me"))


def hint_view(player: PlayerView, reason: str, language: Language) -> Json:
    """The tiles that a hint would draw, and its words."""
    by_easy = _(
        "The expert is not to be had just now, so this hint is the easy computer's, and is not counted."
    )
    moves = _("**A good way to finish:** {moves}.", moves=all_of(move.in_words() for move in player.hint))
    drawn = {str(move.space): str(move.tile) for move in player.hint if isinstance(move, Draw)}
    unseen = moves if len(drawn) < len(player.hint) else None
    return {
        "tiles": drawn,
        "text": language.say(joined(" ", (unseen, by_easy if player.hint_by_easy else reason))),
        "moves": language.say(moves),
    }


def _title(game: GameView, language: Language) -> str:
    if game.traits.one_turn:
        return _("Practice")
    if game.day is not None:
        return _("Daily of {date}", date=language.date(date_of(game.day)))
    # A clock shares the line.
    return joined(" · ", (_("Game {game}", game=game.id), None if game.clock else variant_of(game).title))


def _clock(player: PlayerView) -> str:
    """What to say in place of a deadline, if anything."""
    game = player.game
    if game.round_of(player.seat) < game.round:
        return _("catching up to round {round}", round=game.round)
    return _("clock stopped") if game.clock and not game.deadline and not game.closing else ""


def _seat(game: GameView, seat: SeatView, viewer: SeatView, language: Language) -> Json:
    state = _("left") if seat.left else "" if not game.open else _("done") if seat.done else _("drawing")
    return {
        "number": seat.number,
        "name": language.say(game.name_of(seat)),
        "own": seat is viewer,
        "done": seat.done and game.open,
        "left": seat.left,
        "state": language.say(state),
    }


def _next_step(turn: Turn, *, may_end: bool) -> str:
    if not may_end:
        return joined(" ", (_("Tap a die, then a space."), turn.variant.reminder(turn)))
    if turn.dice:
        return _("**Press Done** to end your turn. You need not draw the dice that are left.")
    return _("**Press Done** to end your turn.")


def _waiting(game: GameView) -> str:
    names = [
        isolated(name) if not seat.level else name for seat in game.awaited if (name := game.name_of(seat))
    ]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [_n("{count} other", "{count} others", len(names) - _MOST_NAMED + 1)]
    if names:
        return _("Waiting for {players}.", players=all_of(names))
    return _("The round closes when every table of the cup is done.") if game.traits.in_step else ""


def _ending(player: PlayerView, language: Language) -> str:
    game, seat = player.game, player.seat
    if game.open:
        return why_unseated(game, seat)
    if game.status != Status.FINISHED:
        return _("**{title}** was ended early.", title=_title(game, language))
    result = next((result for result in game.results if result.seat == seat.number), None)
    more = _("There is more about this game in Discord.")
    if result and len(game.seats) > 1 and not seat.guest:
        scored = _(
            "You scored **{total}**, and came **{place}** of {players}.",
            total=result.total,
            place=language.ordinal(result.place),
            players=result.players,
        )
    else:
        scored = _("You scored **{total}**.", total=score_of(game, board_of(game, seat)).total)
    return joined(" ", (scored, more))
