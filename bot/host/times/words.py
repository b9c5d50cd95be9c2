"""The words that people type for times. Each is a list with "|" between, as long as its language needs.

Babel adds the units, months, weekdays and parts of the day that it knows.
"""

from rules.phrases import _

# Translators: words that people type after a number.
SECONDS = _("seconds|second|secs|sec|s")
# Translators: words that people type after a number.
MINUTES = _("minutes|minute|mins|min|m")
# Translators: words that people type after a number.
HOURS = _("hours|hour|hrs|hr|h")
# Translators: words that people type after a number.
DAYS = _("days|day|d")
# Translators: words that people type after a number.
WEEKS = _("weeks|week|wk|w")
# Translators: words that people type for the number 1, or the first of a month.
ONE = _("one|a|an")
# Translators: words that people type for 30 minutes.
HALF_AN_HOUR = _("half an hour|half hour")
# Translators: words that people type after a length or an hour of the day.
AND_A_HALF = _("and a half")
# Translators: words that people type between two lengths or times.
AND = _("and|plus")
# Translators: words that people type around a date or a time, which add nothing.
AT = _("at|on|the|of|this")
# Translators: words that people type with a length, for that much later.
IN = _("in|in about")
# Translators: words that people type with the length of a holiday.
FOR = _("for|for another")
# Translators: words that people type with a length, for that much earlier.
AGO = _("ago|earlier")
# Translators: words that people type with the time at which something begins.
FROM = _("from|between")
# Translators: words that people type with the time at which something ends.
UNTIL = _("until|till|til|to|through")
# Translators: words that people type after an hour of the day.
O_CLOCK = _("o'clock|oclock")
# Translators: words that people type with an hour before noon.
MORNING = _("am|in the morning|morning")
# Translators: words that people type with an hour after noon.
EVENING = _("pm|in the afternoon|in the evening|afternoon|evening")
# Translators: words that people type with an hour on either side of midnight.
NIGHT = _("at night|night")
# Translators: words that people type for 12:00.
NOON = _("noon|midday")
# Translators: words that people type for 24:00.
MIDNIGHT = _("midnight|12 midnight")
# Translators: words that people type for a day.
TODAY = _("today|this day")
# Translators: words that people type for a day.
TONIGHT = _("tonight|this evening")
# Translators: words that people type for a day.
TOMORROW = _("tomorrow|tmrw")
# Translators: words that people type for a day.
IN_TWO_DAYS = _("day after tomorrow|overmorrow")
# Translators: words that people type for a day.
YESTERDAY = _("yesterday|yday")
# Translators: words that people type for a day.
TWO_DAYS_AGO = _("day before yesterday|ereyesterday")
# Translators: words that people type with a weekday, for the first after today.
NEXT = _("next|coming")
# Translators: words that people type with a weekday, for the latest before today.
LAST = _("last|past")
# Translators: words that people type to turn a setting off.
OFF = _("off|none|no")
# Translators: words that people type for a game without a pace.
NO_CLOCK = _("no clock|no limit|unlimited")
# Translators: words that people type for a game that its host starts.
BY_HAND = _("manual|by hand")
# Translators: words that people type for a game that starts once its seats are taken.
FULL = _("when full|full|if full|once full")
# Translators: words that people type to end a holiday.
BACK = _("back|end|now|cancel|stop")
# Translators: places that people type for their time zone, each with its zone or its English name.
# Countries and the cities that name a zone are known already.
PLACES = _("Munich=Europe/Berlin|Osaka=Asia/Tokyo")

WHEN_FULL = _("when full")
