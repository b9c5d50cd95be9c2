"""Numbers with the bounds that stored rows are checked against. Times are seconds since 1970."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

MINUTE, HOUR, DAY = 60, 3600, 86400
LATEST_TIME = 2**37

Time = Annotated[int, Field(ge=0, le=LATEST_TIME)]
Seconds = Annotated[int, Field(ge=0, lt=2**31)]
Day = Annotated[int, Field(ge=0, lt=10**6)]
"""UTC days since 1970."""
Count = Annotated[int, Field(ge=0, lt=2**31 - 1)]
Id = Annotated[int, Field(ge=0, lt=2**63)]


def date_of(day: int) -> date:
    """The date of a UTC day since 1970."""
    return date(1970, 1, 1) + timedelta(day)
