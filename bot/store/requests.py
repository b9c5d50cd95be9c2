"""Which requests have been taken, so that two processes never both act on one."""

from bot.store.queries import Queries
from bot.store.schema import requests


class Requests(Queries):
    async def add(self, request_id: int) -> bool:
        """Takes a request. False if some process has taken it already."""
        return await self.ensure(requests, {"id": request_id})

    async def forget_before(self, request_id: int) -> None:
        await self.execute(requests.delete().where(requests.c.id < request_id))
