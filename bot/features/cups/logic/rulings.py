"""An organiser's rulings on one player: disqualifying them, and correcting their result."""

import re
from dataclasses import replace

from bot.features.cups.logic import outcomes
from bot.features.cups.logic.entries import take_out
from bot.features.cups.logic.finding import require_watcher
from bot.features.cups.logic.locked_cup import LockedCup, lock_cup
from bot.features.cups.logic.organising import require_organiser
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import Cup, Entrant, Format, Match, MatchOutcome, MatchSide, Out, Phase
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.model.errors import Refused
from rules.errors import quote
from rules.phrases import _

_OPPOSITE = {
    MatchOutcome.WIN: MatchOutcome.LOSS,
    MatchOutcome.DRAW: MatchOutcome.DRAW,
    MatchOutcome.LOSS: MatchOutcome.WIN,
}


def entrant_called(cup: Cup, text: str) -> Entrant:
    """Find an entrant by their name, their key or a mention."""
    typed, mention = (
        clean_name(text, 100).strip("\u2068\u2069"),
        re.fullmatch(r"<?@?!?([0-9]{1,20})>?", text.strip()),
    )
    everyone = [entrant for entrant in cup.entrants.values() if entrant.user_id]
    found = (
        [each for each in everyone if mention and each.user_id == int(mention[1])]
        or [each for each in cup.starters if each.key == typed]
        or [each for each in everyone if each.name == typed]
        or [each for each in everyone if each.name.casefold() == typed.removeprefix("@").casefold()]
    )
    if len(found) != 1:
        raise Refused(
            _("I cannot tell which player of the cup {text} is. Pick one from the list.", text=quote(text))
        )
    return found[0]


def _check_ruling(cup: Cup, actor: Actor) -> None:
    require_watcher(cup, actor)
    require_organiser(actor)
    if cup.phase == Phase.CANCELLED:
        raise Refused(_("{cup} was cancelled.", cup=cup.name))


def check_disqualify(cup: Cup, actor: Actor, player: str) -> Entrant:
    _check_ruling(cup, actor)
    entrant, own = entrant_called(cup, player), cup.entrant_of(actor.user_id)
    if entrant.out == Out.DISQUALIFIED:
        raise Refused(_("{player} is already disqualified.", player=entrant.called))
    if own and own.seed and not own.gone and own != entrant:
        raise Refused(_("You are playing in this cup, so that is for an organiser who is not."))
    return entrant


async def disqualify(games: Games, actor: Actor, cup_id: int, player: str) -> tuple[Cup, Entrant]:
    async with lock_cup(games, cup_id) as locked:
        entrant = check_disqualify(locked.cup, actor, player)
        await take_out(locked, entrant, Out.DISQUALIFIED)
        if not locked.cup.open:
            await _crown_again(locked)
    return locked.cup, entrant


async def _crown_again(locked: LockedCup) -> None:
    """Crown whoever now wins. A deposed champion keeps a role that they also won in another cup."""
    cup = locked.cup
    locked.crown()
    if not cup.prize or cup.prize.holder in (None, cup.champion):
        return
    holder = cup.entrants[cup.prize.holder or 0].user_id
    if holder and cup.prize.role_id in await locked.transaction.queries(CupQueries).roles_won(
        holder, except_in=cup.id
    ):
        cup.prize = replace(cup.prize, holder=None)


async def correct(
    games: Games,
    actor: Actor,
    cup_id: int,
    player: str,
    stage: int | None,
    outcome: MatchOutcome | None,
    score: int | None,
) -> tuple[Cup, Match]:
    """Corrects a result in the cup. The game's own record and its ratings stay as they were played."""
    async with lock_cup(games, cup_id) as locked:
        cup = locked.cup
        _check_ruling(cup, actor)
        entrant, own = entrant_called(cup, player), cup.entrant_of(actor.user_id)
        if own and own.seed and not own.gone:
            raise Refused(_("You are playing in this cup, so that is for an organiser who is not."))
        before = _correctable(cup, entrant, stage)
        match = _corrected(cup, before, entrant.number, outcome, score)
        if cup.is_knockout(match.stage) and match.winner and match.winner != before.winner:
            await _require_able_to_go_on(locked, cup.entrants[match.winner])
        cup.put(match)
        _bring_back(cup, match, entrant.number)
        locked.refresh_posts()
        if not cup.open:
            await _crown_again(locked)
    return cup, match


async def _require_able_to_go_on(locked: LockedCup, winner: Entrant) -> None:
    barred = await locked.transaction.servers.barred(locked.cup.guild_id)
    if winner.gone or (locked.cup.open and (not winner.user_id or winner.user_id in barred)):
        raise Refused(_("That would give the win to {player}, who is out of the cup.", player=winner.called))


def _bring_back(cup: Cup, match: Match, corrected: int) -> None:
    """End the absence of the player whose result was corrected, and of whoever now goes on in a bracket."""
    for side in match.sides:
        entrant, goes_on = (
            cup.entrants[side.player],
            cup.is_knockout(match.stage) and side.player == match.winner,
        )
        excused = side.player == corrected and side.outcome != MatchOutcome.FORFEIT
        if entrant.out == Out.ABSENT and (excused or goes_on):
            cup.entrants[side.player] = replace(entrant, out=Out.NONE)


def _correctable(cup: Cup, entrant: Entrant, stage: int | None) -> Match:
    found = [m for m in cup.matches if entrant.number in m.players and m.decided and stage in (None, m.stage)]
    if not found:
        raise Refused(
            _("{player} has no such result to correct. A stage has to be over first.", player=entrant.called)
        )
    match = found[-1]
    if cup.is_knockout(cup.stage) and match.stage < cup.stage:
        raise Refused(
            _("The bracket has gone on from stage {stage}, so its results stand.", stage=match.stage)
        )
    if len(match.sides) < 2 and cup.format != Format.MARATHON:
        raise Refused(_("That was a bye, which has no result to correct."))
    return match


def _corrected(cup: Cup, match: Match, player: int, outcome: MatchOutcome | None, score: int | None) -> Match:
    if outcome is None and score is None:
        raise Refused(_("Give a result, a score, or both."))
    if outcome and cup.format == Format.MARATHON:
        raise Refused(_("A marathon has only scores. Give a score, and leave out the result."))
    if outcome == MatchOutcome.DRAW and cup.is_knockout(match.stage):
        raise Refused(_("A knockout has no draws."))
    if score is not None:
        match = _with_score(cup, match, player, score)
    if outcome:
        sides = (
            _ruled(side, outcome if side.player == player else _OPPOSITE[outcome]) for side in match.sides
        )
        match = replace(match, sides=tuple(sides))
    return replace(match, corrected=True)


def _with_score(cup: Cup, match: Match, player: int, score: int) -> Match:
    """Set a score, and judge the duel again unless its result did not rest on scores."""
    stands = any(
        side.ruled or (side.player != player and side.outcome == MatchOutcome.WIN and side.scoreless)
        for side in match.sides
    )

    def scored(side: MatchSide) -> MatchSide:
        kept = MatchOutcome.LOSS if side.outcome == MatchOutcome.FORFEIT else side.outcome
        return replace(side, outcome=kept if stands else MatchOutcome.SCORED, score=score, scoreless=False)

    match = replace(
        match, sides=tuple(scored(side) if side.player == player else side for side in match.sides)
    )
    return match if stands or cup.format == Format.MARATHON else outcomes.judged(cup, match)


def _ruled(side: MatchSide, outcome: MatchOutcome) -> MatchSide:
    """Give a side an organiser's result. A loser with no score has still forfeited."""
    if outcome == MatchOutcome.LOSS and not side.has_score:
        outcome = MatchOutcome.FORFEIT
    return replace(side, outcome=outcome, scoreless=not side.has_score, ruled=True)
