"""The words that people type for times. Each is a list with "|" between, as long as its language needs.

Babel adds the units, months and weekdays that it knows, and num2words the numbers.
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
# Translators: words that people type for the number 1, apart from its plain name.
ONE = _("a|an")
# Translators: what people type after the number of a day of the month.
ORDINAL = _("th|st|nd|rd")
# Translators: words that people type for 1/2, as in half an hour.
HALF = _("half|halves")
# Translators: words that people type for 1/4, as in a quarter of an hour.
QUARTER = _("quarter|quarters")
# Translators: words that people type after a number, a length or an hour of the day.
AND_A_HALF = _("and a half")
# Translators: words that people type between two lengths or times.
AND = _("and|plus")
# Translators: words that people type around a date or a time, which add nothing.
AT = _("at|of|around|about|sharp")
# Translators: words that people type before a day, but never before an hour.
THE = _("the|on")
# Translators: words that people type before a weekday, or before a part of today.
THIS = _("this|this very")
# Translators: words that people type with a length, for that much later.
IN = _("in|from now|later")
# Translators: words that people type with the length of a holiday.
FOR = _("for|for another")
# Translators: words that people type with a length, for that much earlier.
AGO = _("ago|earlier")
# Translators: words that people type with the time at which something begins.
FROM = _("from|between")
# Translators: words that people type with the time at which something ends.
UNTIL = _("until|till|til|to|through")
# Translators: words that people type after an hour that may be in either half of the day.
O_CLOCK = _("o'clock|o clock")
# Translators: words that people type after an hour of the 24-hour clock.
HOUR_MARK = _("hundred hours")
# Translators: words that people type between some minutes and the hour that they follow.
PAST = _("past|after")
# Translators: words that people type between some minutes and the hour that follows them.
TO = _("to|before")
# Translators: words that people type between an hour and the minutes to take from it.
MINUS = _("minus|less")
# Translators: words that people type for the hours from 00:00 to 08:00.
DAWN = _("dawn|early morning|small hours")
# Translators: words that people type for the hours from 00:00 to 12:00.
MORNING = _("morning|mornings")
# Translators: words that mean the morning only when they follow a day, as the German Morgen does.
MORN = _("morn")
# Translators: words that people type for the hours from 06:00 to 13:00. A word may be in several such lists.
FORENOON = _("forenoon|late morning")
# Translators: words that people type for the hours from 10:00 to 18:00.
DAYTIME = _("daytime|lunchtime")
# Translators: words that people type for the hours from 12:00 to 24:00.
AFTERNOON = _("afternoon|afternoons")
# Translators: words that people type for the hours from 15:00 to 02:00.
EVENING = _("evening|eve")
# Translators: words that people type for the hours from 16:00 to 06:00.
NIGHT = _("night|nite")
# Translators: words that people type for the hours from 20:00 to 07:00.
LATE_NIGHT = _("late night|overnight")
# Translators: words that people type for 12:00.
NOON = _("noon|midday")
# Translators: words that people type for 24:00.
MIDNIGHT = _("midnight|midnite")
# Translators: words that people type for a day.
TODAY = _("today|this day")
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
# Translators: words that stand for several others, each with the first English words of those lists.
SHORTHANDS = _("tonight=this night|tonite=this night|a couple of=2|a fortnight=2 weeks")
# Translators: words that people type before or after a place, for the time there.
LOCAL_TIME = _("time|local time|time zone|timezone|in")
# Translators: places that people type for their time zone, each with its zone or its English name.
# Countries and the cities that name a zone are known already.
PLACES = _("Munich=Europe/Berlin|Osaka=Asia/Tokyo")

WHEN_FULL = _("when full")
