"""The tables as the newest migration leaves them. The models say what each column means."""

import json
from dataclasses import asdict
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)


class Json(TypeDecorator[Any]):
    """Tuples and dataclasses, stored as JSON text."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return json.dumps(value, default=asdict)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        try:
            return json.loads(value)
        except (ValueError, TypeError):
            return value  # `rows` finds that this is not what the column should hold.


def _columns(type: Any, names: str) -> list[Column[Any]]:
    """A question mark after a name lets it be null."""
    return [Column(name.rstrip("?"), type, nullable=name.endswith("?")) for name in names.split()]


def _key(name: str, type: Any = BigInteger, *more: Any) -> Column[Any]:
    return Column(name, type, *more, primary_key=True, autoincrement=False)


def _game() -> ForeignKey:
    return ForeignKey("games.id", ondelete="CASCADE")


metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    *_columns(Text, "kind status trouble"),
    *_columns(
        BigInteger, "guild_id? channel_id parent_id? host_id? created_at active_at think_at? alarm_at?"
    ),
    *_columns(Integer, "rules_version day? rematch_id? cup_id? round"),
    *_columns(Boolean, "reminded closing"),
    *_columns(Json, "options setup clock rolls deal proposal news"),
    # Copies from the options and the clock, for queries to search by.
    *_columns(Text, "variant"),
    *_columns(BigInteger, "deadline?"),
    Index("games_by_alarm", "alarm_at"),
    Index("games_by_channel", "channel_id", "status"),
    Index("games_by_cup", "cup_id", "status"),
    Index("games_by_server", "guild_id", "status"),
    Index("one_daily_attempt", "day", "host_id", unique=True),
    # An id is never used twice: buttons already posted name it.
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    _key("game_id", Integer, _game()),
    _key("number", Integer),
    *_columns(BigInteger, "user_id? holiday_until"),
    *_columns(Text, "name level draft hint"),
    *_columns(Integer, "revision seen_round missed hints extensions joined_round"),
    *_columns(Boolean, "done overtaken left removed hint_by_easy reminded_early catching_up"),
    *_columns(Json, "turns stand_ins terms"),
    Index("seats_by_user", "user_id", "game_id"),
)

# The people who may not join a game: removed from it, or from the game that it is a rematch of.
removals = Table(
    "removals",
    metadata,
    _key("game_id", Integer, _game()),
    _key("user_id"),
    Index("removals_by_user", "user_id"),
)

# The people whom a game may name though they have no seat: invited, its title's author, or once seated.
named = Table(
    "named", metadata, _key("user_id"), _key("game_id", Integer, _game()), Index("named_by_game", "game_id")
)

# What is left of people who have been forgotten. See `store.marks`.
marks = Table("marks", metadata, _key("subject", Text), _key("salt", Text), _key("mark", Integer))

# The channels in which a daily's card has been shared.
cards = Table("cards", metadata, _key("game_id", Integer, _game()), _key("channel_id"))

# `owner` is the kind of thing that a post belongs to, and `queue` is its id.
posts = Table(
    "posts",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    *_columns(BigInteger, "queue due_at? tried_at? leased_until message_id? sent_at edited_at"),
    *_columns(Text, "owner kind nonce shown"),
    *_columns(Integer, "round version attempts"),
    *_columns(Boolean, "direct spent"),
    *_columns(Json, "users"),
    *_columns(JSON, "detail"),
    Index("posts_by_queue", "queue"),
    Index("posts_by_due", "due_at"),
    sqlite_autoincrement=True,
)

people = Table(
    "people",
    metadata,
    _key("user_id"),
    *_columns(Text, "notify zone"),
    *_columns(Integer, "quiet_from? quiet_to?"),
    *_columns(Boolean, "text_boards offered_tutorial challenges"),
    *_columns(BigInteger, "alarm_at? declined_until"),
    *_columns(Json, "holidays"),
    Index("people_by_alarm", "alarm_at"),
)

# The number that a person's keys to the touch board must carry.
board_keys = Table("board_keys", metadata, _key("user_id"), *_columns(BigInteger, "serial"))

# The game that each person last opened in each channel.
opened = Table("opened", metadata, _key("user_id"), _key("channel_id"), *_columns(Integer, "game_id"))

servers = Table(
    "servers",
    metadata,
    _key("guild_id"),
    *_columns(Integer, "pace? daily_posted"),
    *_columns(Json, "channels roles"),
    *_columns(BigInteger, "daily_channel_id?"),
)

# `owner` says whether `id` is a person's or a server's.
languages = Table(
    "languages", metadata, _key("owner", Text), _key("id"), *_columns(Text, "chosen in_discord")
)

# When each shard was last known to be listening.
shards = Table(
    "shards",
    metadata,
    _key("shard_count", Integer),
    _key("shard_id", Integer),
    *_columns(BigInteger, "seen_at"),
    *_columns(Boolean, "stopped"),
)

# The bot's running processes. `weight` is the fraction of all shards that one serves.
processes = Table(
    "processes", metadata, _key("id"), *_columns(Double, "weight"), *_columns(BigInteger, "seen_at")
)

# Interactions that some process has taken in the last hour.
requests = Table("heard", metadata, _key("id", BigInteger))

results = Table(
    "results",
    metadata,
    _key("game_id", Integer, _game()),
    _key("seat", Integer),
    *_columns(BigInteger, "user_id? guild_id? finished_at"),
    *_columns(Text, "kind variant forfeit"),
    *_columns(Integer, "day? players place hints exits highway railway centre expansion errors total"),
    *_columns(Integer, "rating? rating_change? season sequence"),
    *_columns(BigInteger, "alias?"),
    *_columns(Boolean, "won ranked rated whole voided struck"),
    Index("results_as_rated", "season", "guild_id", "sequence", "finished_at", "game_id"),
    Index("results_by_user", "user_id", "guild_id", "finished_at"),
    Index("results_by_day", "day", "total"),
    Index("results_by_day_and_user", "day", "user_id"),
)

reviews = Table(
    "reviews", metadata, _key("game_id", Integer, _game()), _key("seat", Integer), *_columns(Json, "review")
)

# The boards that wait for the expert's spare time.
review_queue = Table(
    "review_queue",
    metadata,
    _key("game_id", Integer, _game()),
    _key("seat", Integer),
    *_columns(BigInteger, "due_at"),
    Index("review_queue_by_due", "due_at"),
)

puzzles = Table(
    "puzzles",
    metadata,
    _key("user_id"),
    _key("key", Text),
    Column("game_id", Integer, _game()),
    *_columns(Integer, "seat? attempt_id?"),
    *_columns(Json, "position verdict"),
    *_columns(Text, "upload?"),
    *_columns(Double, "first_lost?"),
    *_columns(BigInteger, "used_at due_at?"),
    *_columns(Boolean, "failed"),
    Index("puzzles_by_game", "game_id"),
)

# Records that people have sent for review.
uploads = Table(
    "uploads",
    metadata,
    _key("user_id"),
    _key("key", Text),
    *_columns(Text, "record"),
    *_columns(Json, "reviews"),
    *_columns(BigInteger, "added_at"),
    Index("uploads_by_age", "added_at"),
)

members = Table(
    "members",
    metadata,
    _key("guild_id"),
    _key("user_id"),
    *_columns(Text, "name"),
    *_columns(Double, "mu sigma"),
    *_columns(Integer, "games wins"),
    *_columns(BigInteger, "checked_at"),
    *_columns(Boolean, "gone"),
    Index("members_by_user", "user_id"),
)

bests = Table(
    "bests",
    metadata,
    _key("guild_id"),
    _key("variant", Text),
    _key("user_id"),
    *_columns(Integer, "total"),
    Index("bests_by_user", "user_id"),
)

# The dice of each daily, which has a `day`, and of each contest. `key` is `Deal.key`.
deals = Table(
    "deals",
    metadata,
    _key("key", Text),
    *_columns(Text, "variant longest"),
    *_columns(Json, "rolls"),
    *_columns(Integer, "day? expert?"),
    Index("one_deal_a_day", "day", unique=True),
)

daily_reminders = Table(
    "daily_reminders",
    metadata,
    _key("user_id"),
    *_columns(Integer, "time_of_day last_day unanswered"),
    *_columns(BigInteger, "alarm_at channel_id?"),
    Index("daily_reminders_by_alarm", "alarm_at"),
)

# The servers in which each person opened a day's daily, and so is listed.
entries = Table(
    "entries",
    metadata,
    _key("guild_id"),
    _key("day", Integer),
    _key("user_id"),
    *_columns(Text, "name"),
    *_columns(BigInteger, "checked_at"),
    *_columns(Boolean, "gone struck"),
    Index("entries_by_user", "user_id"),
)

ladders = Table(
    "ladders",
    metadata,
    _key("guild_id"),
    *_columns(Integer, "season rated_games months revision"),
    *_columns(BigInteger, "ends_at? channel_id? alarm_at?"),
    *_columns(Json, "stale"),
    Index("ladders_by_alarm", "alarm_at"),
)

# The tables of closed seasons. `members` has that of the season in play, and everyone's name.
past_ratings = Table(
    "past_ratings",
    metadata,
    _key("guild_id"),
    _key("season", Integer),
    _key("user_id"),
    *_columns(Double, "mu sigma"),
    *_columns(Integer, "games wins"),
    Index("past_ratings_by_user", "user_id"),
)

# Who had left the server, or was barred, when a season closed.
unlisted = Table(
    "unlisted",
    metadata,
    _key("guild_id"),
    _key("season", Integer),
    _key("user_id"),
    Index("unlisted_by_user", "user_id"),
)

# A bar is pending until its person has been taken out of the server's games and cups.
bars = Table("bars", metadata, _key("guild_id"), _key("user_id"), *_columns(Boolean, "pending"))

moderation_log = Table(
    "moderation_log",
    metadata,
    _key("guild_id"),
    _key("number", Integer),
    *_columns(BigInteger, "at moderator_id? player_id?"),
    *_columns(Text, "deed reason"),
    *_columns(Integer, "subject"),
    Index("log_by_moderator", "moderator_id"),
    Index("log_by_player", "player_id"),
    Index("log_by_subject", "subject"),
)


def _code() -> Column[Any]:
    return _key("code", Text, ForeignKey("dice_codes.code", ondelete="CASCADE"))


# Contests on the same dice. `dice` is `Deal.key`, and `place_id` a server or else a private channel.
dice_codes = Table(
    "dice_codes",
    metadata,
    _key("code", Text),
    *_columns(Text, "dice"),
    *_columns(BigInteger, "place_id"),
    Index("one_code_a_place", "dice", "place_id", unique=True),
)

dice_entrants = Table(
    "dice_entrants",
    metadata,
    _code(),
    _key("user_id"),
    *_columns(Text, "name"),
    *_columns(BigInteger, "entered_at"),
    Index("dice_entrants_by_user", "user_id"),
)

# The last card of a contest in each channel. `message_id` is null unless it was handed to the outbox.
dice_cards = Table(
    "dice_cards",
    metadata,
    _code(),
    _key("channel_id"),
    *_columns(BigInteger, "message_id? posted_at"),
)

first_attempts = Table(
    "first_attempts",
    metadata,
    _key("user_id"),
    _key("dice", Text),
    Column("game_id", Integer, _game(), nullable=False),
    Index("first_attempts_by_game", "game_id"),
)

cups = Table(
    "cups",
    metadata,
    Column("id", Integer, primary_key=True),
    *_columns(BigInteger, "guild_id channel_id starts_at? alarm_at?"),
    *_columns(Text, "name format variant phase"),
    *_columns(Json, "prize threads"),
    *_columns(Integer, "pace stages stage bracket_from champion?"),
    *_columns(Boolean, "paused makes_threads"),
    Index("cups_by_alarm", "alarm_at"),
    Index("cups_by_server", "guild_id"),
    sqlite_autoincrement=True,
)

cup_entrants = Table(
    "cup_entrants",
    metadata,
    _key("cup_id", Integer, ForeignKey("cups.id", ondelete="CASCADE")),
    _key("number", Integer),
    *_columns(BigInteger, "user_id?"),
    *_columns(Text, "name out"),
    *_columns(Integer, "seed group"),
    Index("cup_entrants_by_user", "user_id"),
)

cup_matches = Table(
    "cup_matches",
    metadata,
    _key("cup_id", Integer, ForeignKey("cups.id", ondelete="CASCADE")),
    _key("stage", Integer),
    _key("number", Integer),
    *_columns(Json, "sides"),
    *_columns(Integer, "game_id?"),
    *_columns(Boolean, "corrected"),
)
