"""The reader of each option that people type."""

from datetime import UTC, date, datetime
from functools import partial

from bot.chat.panel.tile_words import sides_named, tiles_described
from bot.times.durations import read_pace
from bot.times.moments import read_holiday_end, read_start
from bot.times.past_days import read_past_day
from bot.times.quiet_hours import read_quiet_hours
from bot.times.zones import read_zone

NOW = int(datetime(2026, 12, 23, 15, tzinfo=UTC).timestamp())
READERS = {
    "pace": read_pace,
    "start": partial(read_start, zone="Europe/Paris", now=NOW),
    "away": partial(read_holiday_end, zone="Europe/Paris", now=NOW),
    "day": partial(read_past_day, today=date(2026, 3, 10)),
    "quiet": read_quiet_hours,
    "timezone": read_zone,
    "tile": tiles_described,
    "side": sides_named,
}
