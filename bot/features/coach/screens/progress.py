"""Progress in words: what a result achieved, head-to-head records, and stats."""

from datetime import UTC, datetime

from bot.chat.buttons import MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.text import dotted, lines, paragraphs, person, small, spaced
from bot.features.coach.logic.progress import Progress
from bot.features.coach.values import (
    GOOD_SCORE,
    GREAT_SCORE,
    LONG_ROUTE,
    Feat,
    HeadToHead,
    Milestones,
    Weakness,
)
from bot.features.seasons.screens import history
from bot.features.seasons.values.leaderboards import Listing
from bot.model.levels import Level
from bot.model.results import Result, Tally
from render.chart import progress_chart
from render.language import Language
from rules import VARIANTS
from rules.phrases import Phrase, _, _n, commas

_FEATS = {
    Feat.ALL_EXITS: _("all twelve exits"),
    Feat.NO_ERRORS: _("no errors"),
    Feat.FULL_CENTRE: _("a full centre"),
    Feat.LONG_HIGHWAY: _("a highway of {length}", length=LONG_ROUTE),
    Feat.LONG_RAILWAY: _("a railway of {length}", length=LONG_ROUTE),
    Feat.GOOD_SCORE: _("a score of {total}", total=GOOD_SCORE),
    Feat.GREAT_SCORE: _("a score of {total}", total=GREAT_SCORE),
    Feat.RATED_WIN: _("a rated win"),
    Feat.EVERY_VARIANT: _("every variant"),
    Feat.TEN_GAMES: _("ten games"),
    Feat.HUNDRED_GAMES: _("a hundred games"),
    Feat.WEEKS_STREAK: _("a week's streak"),
}
_LEVELS = {
    Level.EASY: _("the easy computer"),
    Level.NORMAL: _("the normal computer"),
    Level.STRONG: _("the strong computer"),
    Level.EXPERT: _("the expert computer"),
}
_WEAKNESSES = {
    Weakness.EXITS: _("joining exits"),
    Weakness.ROUTES: _("the longest routes"),
    Weakness.CENTRE: _("filling the centre"),
    Weakness.OPEN_ENDS: _("open ends"),
    Weakness.SPECIALS: _("when to use a special"),
    Weakness.EXPANSION: _("the expansions' own rules"),
}


def milestones_line(found: Milestones, name: str = "") -> str:
    """One line on what a result achieved, or nothing. `name` is for a result that several people share."""
    feats = commas(_FEATS[feat] for feat in found.feats)
    said = spaced(
        found.best
        and _("**Personal best:** {total}, up from {old}.", total=found.best[0], old=found.best[1]),
        *(_("**First win** over {computer}.", computer=_LEVELS[level]) for level in found.levels_beaten),
        _n("**New feat:** {feats}.", "**New feats:** {feats}.", len(found.feats), feats=feats)
        if feats
        else None,
    )
    return said and spaced("⭐", dotted(name, said))


def head_to_head(one: str, other: str, record: HeadToHead) -> Phrase:
    named = {"one": one, "wins": record.wins, "losses": record.losses, "other": other}
    return dotted(
        _("Head to head: {one} **{wins}–{losses}** {other}", **named),
        _n("{count} shared", "{count} shared", record.draws) if record.draws else None,
    )


def stats(
    language: Language,
    name: str,
    tallies: list[Tally],
    latest: list[Result],
    ratings: Listing | None,
    found: Progress,
    *,
    own: bool,
) -> Message:
    """Someone's totals and scores, and under them their progress."""
    message = history.stats(language, name, tallies, latest, ratings, own=own)
    if not tallies:
        return message
    losses = [
        (datetime.fromtimestamp(game.finished_at, UTC).date(), game.variant, game.review.lost)
        for game in found.reviewed
        if game.variant in VARIANTS
    ]
    duels = head_to_head(_("You"), person(name), found.duels) if found.duels and any(found.duels) else None
    text = paragraphs(duels, _points_lost(found), _achievements(found))
    if own:
        message.rows = [
            [Button(_("Practise"), tap("practise"), MAIN), *(b for row in message.rows for b in row)]
        ]
    return message.add(_("Progress"), text, progress_chart(losses, language) if len(losses) > 1 else None)


def _achievements(found: Progress) -> Phrase:
    feats, beaten = found.achievements.feats, found.achievements.levels_beaten
    earned, left = (
        [words for feat, words in _FEATS.items() if (feat in feats) == has] for has in (True, False)
    )
    streak = _n(
        "Streak: **{count} day** with a finished game.",
        "Streak: **{count} days** in a row with a finished game.",
        found.streak,
    )
    levels = commas(words for level, words in _LEVELS.items() if level in beaten)
    count = {"earned": len(earned), "all": len(_FEATS)}
    return lines(
        streak if found.streak else None,
        _("Wins over: {computers}.", computers=levels) if beaten else None,
        _("Feats, {earned} of {all}: {feats}.", feats=commas(earned), **count) if earned else None,
        small(_("Feats to earn: {feats}.", feats=commas(left))) if left else None,
    )


def _points_lost(found: Progress) -> Phrase | None:
    if not found.reviewed:
        return None
    weakness = found.weakness and _(
        "What costs you most: **{weakness}**, about {points:.1f} a game.",
        weakness=_WEAKNESSES[found.weakness[0]],
        points=found.weakness[1],
    )
    return lines(
        _(
            "Points lost in your latest reviewed game: **{points:.1f}**.",
            points=found.reviewed[-1].review.lost,
        ),
        weakness,
        small(_("Points lost compare your turns with the expert's on the same dice, so luck plays no part.")),
    )
