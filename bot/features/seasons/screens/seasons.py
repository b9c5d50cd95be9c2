"""A season as its moderators see it, and its podium."""

from bot.chat.buttons import DANGER, MAIN, Button, tap
from bot.chat.message import Message
from bot.chat.text import bold, channel_link, date_and_time, lines, paragraphs, small
from bot.features.seasons.logic.seasons import PODIUM
from bot.features.seasons.screens.leaderboard import entry, season_name
from bot.features.seasons.values.leaderboards import Listing, season_list
from bot.features.seasons.values.seasons import Ladder
from rules.phrases import Phrase, _, _n


def _top(listing: Listing) -> Phrase:
    return lines(*(entry(row, listing) for row in listing.rows if row.place <= PODIUM))


def standing(ladder: Ladder, top: Listing, *, offer_closing: bool) -> Message:
    plan = _("It runs until a moderator closes it. The every option closes seasons by the calendar.")
    if ladder.ends_at and ladder.channel_id:
        plan = _n(
            "It closes on {date}, and the next after {count} month. The podium goes to {channel}.",
            "It closes on {date}, and the next after {count} months. The podium goes to {channel}.",
            ladder.months,
            date=date_and_time(ladder.ends_at),
            channel=channel_link(ladder.channel_id),
        )
    text = paragraphs(lines(bold(season_name(ladder.season)), plan), _top(top) if top.rows else None)
    if not (offer_closing and top.rows):
        return Message(text)
    question = _("Close it now? The podium is posted here, and ratings start afresh. This cannot be undone.")
    close = Button(_("Close the season"), tap("close-season", ladder.season), DANGER)
    return Message(paragraphs(text, question), [[Button(_("Cancel"), tap("cancel")), close]])


def podium(season: int, top: Listing) -> Message:
    count = _n("{count:,} player was rated.", "{count:,} players were rated.", top.length)
    onwards = _("Season {season} has begun: ratings start afresh, and stats remain.", season=season + 1)
    table = Button(_("The whole table"), tap("leaders", season_list(season), 0), MAIN)
    text = paragraphs(_top(top) if top.rows else None, lines(onwards, small(count)))
    return Message(rows=[[table]]).add(_("Season {season} is over", season=season), text)
