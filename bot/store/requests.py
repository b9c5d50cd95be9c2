"""Which requests have been taken, so that two processes never both act on one."""

from dataclasses import dataclass

from bot.store.queries import Queries
from bot.store.schema import heard


class AlreadyHeard(Exception):
    """Another process has taken this request."""


@dataclass(slots=True)
class Request:
    id: int
    taken: bool = False


class Heard(Queries):
    async def add(self, request_id: int) -> bool:
        """False if it is there already."""
        return await self.ensure(heard, {"id": request_id})

    async def forget_before(self, request_id: int) -> None:
        await self.execute(heard.delete().where(heard.c.id < request_id))
