"""What a game's results do to its server's ratings and best scores."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from openskill.models import PlackettLuce

from bot.features.seasons.queries.seasons import Seasons
from bot.features.seasons.queries.standings import Standings
from bot.features.seasons.values.seasons import Skill
from bot.model.results import Member, unrounded_rating
from bot.store.database import Transaction
from bot.store.models import StoredGame

_MODEL = PlackettLuce()
UNRATED = Skill(_MODEL.mu, _MODEL.sigma)


def rating_of(skill: Skill) -> int:
    return int(round(unrounded_rating(skill.mu, skill.sigma), 0))


NEWCOMER = rating_of(UNRATED)


def after_game(before: Sequence[Skill], places: Sequence[int], won: Sequence[bool]) -> list[Skill]:
    """Each player's skill after a game. Give them in the order of their seats, which fixes the rounding."""
    shared = len(places) > 2 and len({*places}) < len(places)
    after = _rate_shared_places(before, places) if shared else _rate(before, places)
    return [
        Skill(new.mu, new.sigma, old.games + 1, old.wins + win)
        for old, new, win in zip(before, after, won, strict=True)
    ]


def _rate(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in before]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, ranks=[*map(float, places)])]


def _rate_shared_places(before: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Gives those who share a place the mean of what they would get in each of the places that it spans.

    The model's own rule for ties can give a worse place more. It is sound only in a duel.
    """
    peers = [(place, skill.mu, skill.sigma) for place, skill in zip(places, before, strict=True)]
    order = sorted(range(len(places)), key=lambda seat: (places[seat], -before[seat].mu, before[seat].sigma))
    outcomes = defaultdict[object, list[Skill]](list)
    for place in sorted({*places}):
        tied = [seat for seat in order if places[seat] == place]
        start = order.index(tied[0])
        for turn in range(len(tied)):
            untied = [*order[:start], *tied[turn:], *tied[:turn], *order[start + len(tied) :]]
            after = _rate(before, [untied.index(seat) + 1 for seat in range(len(places))])
            for seat in tied:
                outcomes[peers[seat]].append(after[seat])
    found = (outcomes[peer] for peer in peers)
    return [Skill(fmean(each.mu for each in own), fmean(each.sigma for each in own)) for own in found]


async def update_standings(transaction: Transaction, game: StoredGame, guild_id: int) -> None:
    """Rates a game that has just ended, and notes its best scores."""
    ladder = await transaction.queries(Seasons).lock(guild_id)
    # In order of id, as everything else locks them.
    members: dict[int | None, Member] = {}
    for user_id, name in sorted((seat.user_id, seat.name) for seat in game.seats if seat.user_id):
        newcomer = Member(guild_id, user_id, name, *UNRATED)
        members[user_id] = await transaction.queries(Standings).lock_member(newcomer)
    for result in game.results:
        if result.user_id and result.ranked:
            await transaction.queries(Standings).note_score(
                guild_id, result.user_id, game.variant, result.total
            )

    if not (rated := sorted((result for result in game.results if result.rated), key=lambda r: r.seat)):
        return
    ladder.rated_games += 1
    await transaction.queries(Seasons).save(ladder)
    # Someone who has since been forgotten counts as a newcomer, so that it costs their opponents nothing.
    known = [members.get(result.user_id) for result in rated]
    before = [Skill(each.mu, each.sigma, each.games, each.wins) if each else UNRATED for each in known]
    after = after_game(before, [result.place for result in rated], [result.won for result in rated])
    for result, member, old, new in zip(rated, known, before, after, strict=True):
        result.season, result.sequence = ladder.season, ladder.rated_games
        if member:
            member.mu, member.sigma, member.games, member.wins = new
            result.rating, result.rating_change = rating_of(new), rating_of(new) - rating_of(old)
            await transaction.queries(Standings).save_member(member)
