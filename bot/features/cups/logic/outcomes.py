"""What a table's game, or the lack of one, means for its cup."""

from dataclasses import replace

from bot.features.cups.values import Cup, Format, Match, MatchOutcome, MatchSide, Out
from bot.host.replay import rounds_played
from bot.model.game import AnyGame


def needs_table(cup: Cup, match: Match) -> bool:
    present = sum(not cup.entrants[player].out for player in match.players)
    return present >= (1 if cup.format == Format.MARATHON else 2)


def walkover(cup: Cup, match: Match) -> Match:
    """A bye, or a match for which someone is out."""
    sides = (
        MatchSide(
            player, MatchOutcome.FORFEIT if cup.entrants[player].out else MatchOutcome.WIN, scoreless=True
        )
        for player in match.players
    )
    return replace(match, sides=tuple(sides))


def played(cup: Cup, match: Match, game: AnyGame | None) -> Match:
    """A forfeit scores nothing, or the computer would earn it. A game with no result is everyone's."""
    results = {result.seat: result for result in game.results} if game else {}
    sides = [
        MatchSide(player, MatchOutcome.SCORED, result.total, result.errors)
        if (result := results.get(seat)) and not result.forfeit
        else MatchSide(player, MatchOutcome.FORFEIT, scoreless=True)
        for seat, player in enumerate(match.players, 1)
    ]
    if cup.format == Format.MARATHON:
        return replace(match, sides=tuple(sides))
    if game and (stayed := _outlasted(game)):
        idle = not rounds_played(game.seats[stayed - 1])
        sides[stayed - 1] = replace(sides[stayed - 1], outcome=MatchOutcome.SCORED, idle=idle)
    return judged(cup, replace(match, sides=tuple(sides)))


def _outlasted(game: AnyGame) -> int | None:
    """The seat whose opponent left, and which wins without playing on."""
    return game.people[0].number if len(game.people) == 1 < len(game.seats) else None


def judged(cup: Cup, match: Match) -> Match:
    """A duel goes to the higher score, and then to fewer errors. A knockout then goes to the better seed."""

    def order(side: MatchSide) -> tuple[int, ...]:
        return -side.score, side.errors, cup.entrants[side.player].seed if cup.is_knockout(match.stage) else 0

    orders = [order(side) for side in match.sides if side.outcome != MatchOutcome.FORFEIT]

    def outcome(side: MatchSide) -> MatchOutcome:
        if side.outcome == MatchOutcome.FORFEIT:
            return MatchOutcome.FORFEIT
        if order(side) != min(orders):
            return MatchOutcome.LOSS
        return MatchOutcome.DRAW if orders.count(order(side)) > 1 else MatchOutcome.WIN

    return replace(match, sides=tuple(replace(side, outcome=outcome(side)) for side in match.sides))


def note_absences(cup: Cup, match: Match, game: AnyGame) -> None:
    """Whoever never came is not paired again, or every stage would wait two deadlines for them."""
    for seat, side in zip(game.seats, match.sides, strict=False):
        entrant = cup.entrants[side.player]
        if side.outcome == MatchOutcome.FORFEIT and seat.away and not rounds_played(seat) and not entrant.out:
            cup.entrants[side.player] = replace(entrant, out=Out.ABSENT)
