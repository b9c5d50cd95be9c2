"""The leaderboard: the top of each list, and the pages of one."""

from bot.chat.buttons import MAIN, Button, in_rows, tap
from bot.chat.game_status import PLAY_DAILY
from bot.chat.message import Message
from bot.chat.text import bold, dotted, lines, paragraphs, placed, small, spaced, variant_title
from bot.features.seasons.logic.leaderboard import PAGE
from bot.features.seasons.values.leaderboards import (
    DAILY,
    RATINGS,
    WEEK,
    Listing,
    Row,
    season_list,
    season_of,
)
from bot.host.ranking import ROUNDS_TO_COUNT
from rules.phrases import Phrase, _, _n

LEADERBOARD = Button(_("Leaderboard"), tap("leaderboard"))


def overview(listings: list[Listing], *, private: bool) -> Message:
    ratings, daily, *bests, week = listings
    scored = [listing for listing in bests if listing.rows]

    def sections(shown: list[Listing]) -> Phrase:
        return paragraphs(*(lines(bold(_title(each)), _body(each, private=private)) for each in shown))

    no_bests = lines(bold(_("Best scores")), _("None yet. Any game played through without hints counts."))
    more = [
        Button(_more(listing), tap("leaders", listing.name, len(listing.rows) // PAGE))
        for listing in listings
        if listing.pages > 1
    ]
    if ratings.season > 1:
        more.append(Button(_("Last season"), tap("leaders", season_list(ratings.season - 1), 0)))
    mine = [] if private else [Button(_("My places"), tap("leaderboard"))]
    message = Message(rows=in_rows([*more, *mine, PLAY_DAILY]))
    message.add(_("Leaderboard"), sections([ratings, daily, week] if week.rows else [ratings, daily]))
    return message.add(text=sections(scored) if scored else no_bests)  # Long names would overfill one embed.


def one_page(listing: Listing, *, private: bool = True) -> Message:
    name, page = listing.name, listing.page
    turning = [
        Button(_("Previous"), tap("leaders", name, page - 1), MAIN, page > 0),
        Button(_("Next"), tap("leaders", name, page + 1), MAIN, page + 1 < listing.pages),
    ]
    mine = [Button(_("My page"), tap("ownpage", name))] if _own_is_elsewhere(listing) or not private else []
    title = dotted(_title(listing), _("page {page} of {pages}", page=page + 1, pages=listing.pages))
    mine += [PLAY_DAILY] if listing.name in (DAILY, WEEK) or not listing.rows else []
    rows = [turning if listing.pages > 1 else [], [*mine, Button(_("All lists"), tap("leaderboard"))]]
    return Message(rows=[row for row in rows if row]).add(title, _body(listing, private=private))


def season_name(season: int) -> Phrase:
    return _("Season {season}", season=season)


def _has_ratings(listing: Listing) -> bool:
    return listing.name == RATINGS or bool(season_of(listing.name))


def entry(row: Row, listing: Listing) -> Phrase:
    if listing.name == WEEK:
        return dotted(
            placed(row.place, row.name, row.total), _n("{count} daily", "{count} dailies", row.games)
        )
    wins = _n("{count:,} win in {games}", "{count:,} wins in {games}", row.wins, games=row.games)
    return dotted(placed(row.place, row.name, row.total), wins if _has_ratings(listing) else None)


def _title(listing: Listing) -> Phrase:
    if season_of(listing.name) or (listing.name == RATINGS and listing.season > 1):
        return dotted(_("Ratings"), season_name(season_of(listing.name) or listing.season))
    fixed = {RATINGS: _("Ratings"), DAILY: _("Today's daily"), WEEK: _("The week's dailies")}
    return fixed.get(listing.name) or _("Best scores: {variant}", variant=variant_title(listing.name))


def _more(listing: Listing) -> Phrase:
    fixed = {RATINGS: _("More ratings"), DAILY: _("More of the daily"), WEEK: _("More of the week")}
    return fixed.get(listing.name) or _("More: {variant}", variant=variant_title(listing.name))


def _own_is_elsewhere(listing: Listing) -> bool:
    return listing.own is not None and all(row.user_id != listing.own.user_id for row in listing.rows)


def _body(listing: Listing, *, private: bool) -> Phrase:
    if not listing.rows:
        return _empty(listing)
    own = listing.own

    def line(row: Row) -> Phrase:
        mine = private and own and row.user_id == own.user_id
        return spaced(entry(row, listing), _("◀ you") if mine else None)

    shown: list[str] = [*map(line, listing.rows)]
    if own and _own_is_elsewhere(listing):
        shown = [line(own), "⋮", *shown] if own.place < listing.rows[0].place else [*shown, "⋮", line(own)]
    if listing.name == RATINGS:
        unrated = _("You have no rating here yet.") if private and not own else None
        shown.append(small(spaced(_("Wins in rated games."), unrated)))
    if listing.name == WEEK:
        shown.append(small(_("Points in the last seven days.")))
    return lines(*shown)


def _empty(listing: Listing) -> Phrase:
    if listing.name == RATINGS:
        return _(
            "None yet. A game without hints is rated once two people have played {rounds} rounds.",
            rounds=ROUNDS_TO_COUNT,
        )
    if season_of(listing.name):
        return _("Nobody has a rating in that season.")
    if listing.name in (DAILY, WEEK):
        return _("Be the first here to finish today's daily.")
    return _("None yet. Any game played through without hints counts.")
