"""A cup's post, from its sign-ups to its last standings, and the crowning of its champion."""

from functools import partial

import render
from bot.chat.buttons import GO, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.shortcuts import HOME
from bot.chat.text import (
    MEDALS,
    bold,
    dotted,
    lines,
    paragraphs,
    person,
    relative,
    small,
    spaced,
    variant_title,
)
from bot.features.cups.logic.accounts import Account, accounts
from bot.features.cups.logic.finding import Showing
from bot.features.cups.logic.locked_cup import is_damaged
from bot.features.cups.logic.standings import standings
from bot.features.cups.logic.tables import wanted
from bot.features.cups.screens import pages as cup_pages
from bot.features.cups.screens.pages import match_in_words, name, stage_title
from bot.features.cups.values import (
    CROWNING,
    FEWEST_PLAYERS,
    Cup,
    Format,
    Match,
    MatchOutcome,
    Out,
    Phase,
    Prize,
)
from bot.host.actor import Actor
from bot.host.replay import board_of, score_of, variant_of
from bot.words.durations import in_words
from render.language import Language
from rules import Longest
from rules.phrases import Phrase, _, _n, commas

FORMATS = {
    Format.SWISS: _("Swiss"),
    Format.KNOCKOUT: _("Knockout"),
    Format.LEAGUE: _("League"),
    Format.MARATHON: _("Marathon"),
}
_EXPLAINED = {
    Format.SWISS: _("Duels against players who are level with you. Nobody is knocked out."),
    Format.KNOCKOUT: _("Duels, seeded by rating. Only the winner goes on."),
    Format.LEAGUE: _(
        "Duels with everyone in your group. If there are several groups, their winners play off."
    ),
    Format.MARATHON: _("Everyone plays the same games, and the highest total wins."),
}
_TIE_BREAKS = {
    Format.SWISS: _("Win 2, draw 1. Ties: opponents' points, mean score, fewer errors, seed."),
    Format.KNOCKOUT: _("Ties: fewer errors, then the better seed."),
    Format.LEAGUE: _("Win 2, draw 1. Ties: games between them, mean score, fewer errors, seed."),
    Format.MARATHON: _("Ties: fewer errors, best game, seed."),
}
_MOST_NAMED = 40


def title(cup: Cup) -> Phrase:
    return bold(person(cup.name))


def cup_post(language: Language, topic: str, showing: Showing) -> Message:
    if is_damaged(showing.cup):
        text = _("Cup {cup} cannot be loaded. An organiser can cancel it.", cup=showing.cup.id)
        if showing.cup.open:
            return Message(text, [[_manage_button(showing.cup)]])
        return Message(_("This cup is over."), [[Button(_("How to play"), tap("help"))]])
    if topic == CROWNING:
        return _crowning(language, showing)
    return overview(language, showing.cup)


def standings_button(cup_id: int) -> Button:
    return Button(_("Cup standings"), tap("cup-page", cup_id, 0))


def overview(language: Language, cup: Cup, number: int = 0, viewer: Actor | None = None) -> Message:
    """A cup's sign-ups or standings, for one viewer or else for its channel.

    `number` is a page, from 1. Otherwise it is the viewer's own, or the first.
    """
    heading = dotted(spaced("🏆", title(cup)), FORMATS[cup.format], variant_title(cup.variant))
    if not cup.starters:
        return _sign_up(cup, heading, viewer)
    pages, entrant = cup_pages.pages(cup), cup.entrant_of(viewer.user_id) if viewer else None
    own = (n for n, page in enumerate(pages, 1) if entrant and entrant.number in page.players)
    number = min(number, len(pages)) if number > 0 else next(own, 1)
    page = pages[number - 1]
    paging = _("Page {page} of {pages}", page=number, pages=len(pages)) if len(pages) > 1 else None
    knockout = cup.format == Format.LEAGUE and cup.is_knockout(cup.stage) and number == 1
    rules = dotted(paging, _TIE_BREAKS[Format.KNOCKOUT if knockout else cup.format])
    words = paragraphs(page.words(), lines(cup_pages.corrections(cup), rules))

    buttons = [Button(_("Open my board"), tap("cup-board", cup.id), MAIN)] if cup.open else []
    if not viewer:
        buttons.append(Button(_("All standings") if paging else _("My place"), tap("cup-page", cup.id, 0)))
    else:
        buttons = own_buttons(cup, viewer.user_id) or buttons
    still_in = entrant and not entrant.gone and not cup.is_eliminated(entrant.number)
    leave = [Button(_("Leave"), tap("cup-drop", cup.id))] if cup.open and (still_in or not viewer) else []
    turns = [
        Button(label, tap("cup-page", cup.id, to), enabled=0 < to <= len(pages))
        for label, to in ((_("Previous"), number - 1), (_("Next"), number + 1))
    ]
    rows = [
        *filter(None, (turns if viewer and paging else [], buttons, [*leave, *_last_buttons(cup, viewer)]))
    ]
    text = lines(heading, state(cup), own_state(cup, viewer.user_id) if viewer else None)
    return Message(text, rows).add("", words, page.picture(language))


def own_buttons(cup: Cup, user_id: int) -> list[Button]:
    """Come back, for someone who is absent and may return."""
    entrant = cup.entrant_of(user_id)
    may_return = entrant and cup.open and entrant.out == Out.ABSENT and not cup.is_eliminated(entrant.number)
    return [Button(_("Come back"), tap("cup-join", cup.id), GO)] if may_return else []


def _manage_button(cup: Cup) -> Button:
    return Button(_("Manage"), tap("cup-manage", cup.id))


def _last_buttons(cup: Cup, viewer: Actor | None) -> list[Button]:
    """Export, Manage and Home. A post looks the same to all, so there everyone sees Manage."""
    manage = [_manage_button(cup)] if not viewer or viewer.organises else []
    return [Button(_("Export"), tap("cup-export", cup.id)), *manage, *([HOME] if viewer else [])]


def _sign_up(cup: Cup, heading: str, viewer: Actor | None) -> Message:
    if not cup.open:
        return Message(lines(heading, state(cup)), [[Button(_("How to play"), tap("help"))]])
    players = [name(entrant) for entrant in cup.active]
    if len(players) > _MOST_NAMED:
        players[_MOST_NAMED:] = [_n("{count} other", "{count} others", len(players) - _MOST_NAMED)]
    stages = _n("Up to {count} stage", "Up to {count} stages", cup.stages) if cup.stages else None
    if cup.stages and cup.format == Format.LEAGUE:
        stages = _n("Groups play up to {count} stage", "Groups play up to {count} stages", cup.stages)
    terms = lines(
        _EXPLAINED[cup.format],
        _("Every table of a stage has the same dice."),
        dotted(_("⏱️ {time} a round", time=in_words(cup.pace)), stages),
        cup.prize and _("🎖️ The champion gets {role}.", role=_role(cup.prize)),
        bold(_n("{count} player", "{count} players", len(cup.active))),
        commas(players),
    )
    buttons = [
        Button(_("Join"), tap("cup-join", cup.id), MAIN),
        Button(_("Leave"), tap("cup-drop", cup.id)),
    ]
    if not viewer or viewer.organises:
        buttons.append(Button(_("Start"), tap("cup-start", cup.id)))
    own = own_state(cup, viewer.user_id) if viewer else None
    return Message(lines(heading, state(cup), own), [buttons, _last_buttons(cup, viewer)]).add(
        "", paragraphs(terms, dotted(_("Cup {cup}", cup=cup.id), _TIE_BREAKS[cup.format]))
    )


def state(cup: Cup) -> str:
    stage = stage_title(cup, cup.stage)
    match cup.phase:
        case Phase.SIGN_UP if cup.starts_at:
            when = f"{relative(cup.starts_at)} (<t:{cup.starts_at}:f>)"
            return _(
                "Sign-ups are open. It starts {when}.",
                when=when,
            )
        case Phase.SIGN_UP:
            return _("Sign-ups are open until an organiser starts it.")
        case Phase.CANCELLED if not cup.starters and cup.starts_at and len(cup.active) < FEWEST_PLAYERS:
            return _("This cup was called off, with too few players.")
        case Phase.CANCELLED:
            return _("This cup was cancelled.")
        case Phase.FINISHED if cup.champion:
            return _("**{player}** is the champion.", player=name(cup.entrants[cup.champion]))
        case Phase.FINISHED:
            return _("The cup is over. It has no champion, since nobody stayed to play.")
        case _ if cup.paused:
            return dotted(stage if cup.stage else None, _("⏸️ An organiser has paused the cup."))
        case Phase.BREAK if 0 < cup.stage < cup.stages:
            return _(
                "Stage {stage} is over. The next begins {when}.",
                stage=cup.stage,
                when=relative(cup.starts_at),
            )
        case Phase.BREAK:
            return _("The last stage is over.") if cup.stage else _("The first stage is being paired.")
        case Phase.SEATING:
            return dotted(
                stage, _n("setting up {count} table", "setting up {count} tables", len(wanted(cup)))
            )
    closes = cup.deadline and _("closes {when}, or once every table is done", when=relative(cup.deadline))
    return dotted(stage, _("round {round}", round=cup.round), closes)


def own_state(cup: Cup, user_id: int) -> str:
    if not (entrant := cup.entrant_of(user_id)) or not cup.open:
        return ""
    if entrant.out == Out.DISQUALIFIED:
        return _("You were disqualified.")
    if entrant.out == Out.WITHDRAWN:
        return _("You have withdrawn.")
    if cup.is_eliminated(entrant.number):
        return _("You have been knocked out.")
    if entrant.out:
        return _("You missed a game, so you are not being paired.")
    match = cup.match_of(entrant.number, cup.stage)
    if not cup.stage or cup.phase == Phase.BREAK:
        return _("You are still in.") if cup.stage else _("You are signed up.")
    if not match:
        return _("You sit this stage out.")
    if match.game_id:
        return _("You are playing game {game}.", game=match.game_id)
    if not match.decided:
        return _("Your table is being set up.")
    won = match.winner == entrant.number
    return _("You win this stage without a game.") if won else _("You sit this stage out.")


def correction(cup: Cup, match: Match, *, score_only: bool) -> Phrase:
    """Tell an organiser how a match reads after their correction, and who now wins it."""
    account = next(each for each in accounts(cup, match.stage) if each.number == match.number)
    stands = score_only and any(side.ruled for side in match.sides)
    return lines(
        spaced(_("Stage {stage} now reads:", stage=match.stage), match_in_words(cup, account)),
        None if cup.format == Format.MARATHON else _verdict(account),
        _("An organiser set that result, so a score does not change it. The result option does.")
        if stands
        else None,
        None if cup.open else state(cup),
        small(_("That changes the cup, but not the game's record or anyone's rating.")),
    )


def _verdict(account: Account) -> Phrase:
    if account.winner:
        return _("**{player}** wins the match.", player=name(account.winner))
    drawn = any(part.outcome == MatchOutcome.DRAW for part in account.parts)
    return _("The match is a draw.") if drawn else _("Nobody wins the match.")


def _crowning(language: Language, showing: Showing) -> Message:
    cup, game, buttons = showing.cup, showing.best_game, [standings_button(showing.cup.id)]
    if cup.champion is None:
        return Message(lines(spaced("🏆", title(cup)), state(cup)), [buttons])
    champion = cup.entrants[cup.champion]
    first, *others = standings(cup)
    text = lines(
        spaced(
            _("👑 **{player}** wins {cup}!", player=name(champion), cup=title(cup)),
            *(f"<@{user}>" for user in showing.pings),
        ),
        dotted(*(spaced(MEDALS[row.medal], name(row.entrant)) for row in others if row.medal)),
        _prize(cup),
    )
    message = Message(text, [buttons], pings=showing.pings)
    match = next((match for match in cup.matches if game and match.game_id == game.id), None)
    if game and match:
        seat = game.seats[match.players.index(champion.number)]
        board = board_of(game, seat)
        sheet = render.Sheet(champion.called, board, score_of(game, board).total, seat.number, _("champion"))
        if sheet.total == first.best:
            best = _("Their best board: **{total}**, in stage {stage}.", total=sheet.total, stage=match.stage)
        else:
            best = _(
                "One of their boards: **{total}**, in stage {stage}.", total=sheet.total, stage=match.stage
            )
        message.add(
            "", best, partial(render.final_board, sheet, variant_of(game), Longest(game.longest), language)
        )
    return message


def _role(prize: Prize) -> str:
    return f"<@&{prize.role_id}>"


def _prize(cup: Cup) -> str:
    if not cup.prize or not (cup.prize.refused or cup.prize.holder == cup.champion):
        return ""
    role = _role(cup.prize)
    if cup.prize.refused:
        return _("I could not give them {role}, so an organiser will have to.", role=role)
    return _("🎖️ They now have {role}.", role=role) if cup.entrants[cup.champion or 0].user_id else ""
