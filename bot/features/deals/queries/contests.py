"""Contests on the same dice: their codes, entrants and cards."""

from sqlalchemy import ColumnElement, func, select

from bot.features.deals.values import Deal, Entry
from bot.model.kinds import Kind
from bot.model.results import Forfeit
from bot.store.queries import Queries
from bot.store.schema import dice_cards, dice_codes, dice_entrants, first_attempts, results

_WITH_ATTEMPTS = dice_codes.join(dice_entrants).join(
    first_attempts,
    (first_attempts.c.dice == dice_codes.c.dice) & (first_attempts.c.user_id == dice_entrants.c.user_id),
)


def _card(code: str, channel_id: int) -> ColumnElement[bool]:
    return (dice_cards.c.code == code) & (dice_cards.c.channel_id == channel_id)


class Contests(Queries):
    async def code_for(self, deal: Deal, place_id: int, fresh: str) -> str:
        """A deal's code in a server or a private channel, which is `fresh` unless it has one already."""
        await self.ensure(dice_codes, {"code": fresh, "dice": deal.key, "place_id": place_id})
        query = select(dice_codes.c.code).filter_by(dice=deal.key, place_id=place_id)
        code: str = (await self.execute(query)).scalar_one()
        return code

    async def enter(self, code: str, user_id: int, name: str, now: int) -> bool:
        """Adds an entrant. False if they had entered already."""
        return await self.ensure(
            dice_entrants, {"code": code, "user_id": user_id, "name": name, "entered_at": now}
        )

    async def codes_entered(self, user_id: int, deal: Deal | None = None) -> list[str]:
        """The contests that a person is in, on one deal or on any, the latest first."""
        query = select(dice_codes.c.code).join(dice_entrants).where(dice_entrants.c.user_id == user_id)
        query = query.where(dice_codes.c.dice == deal.key) if deal else query
        return list((await self.execute(query.order_by(dice_entrants.c.entered_at.desc()))).scalars())

    async def codes_ranking(self, game_id: int, user_id: int | None = None) -> list[str]:
        """The contests in which a game is a first attempt: anyone's, or one person's."""
        query = (
            select(dice_codes.c.code).select_from(_WITH_ATTEMPTS).where(first_attempts.c.game_id == game_id)
        )
        query = query.where(first_attempts.c.user_id == user_id) if user_id else query
        return list((await self.execute(query.distinct())).scalars())

    async def entries(self, code: str) -> list[Entry]:
        """The entrants' first attempts that they played to the end themselves, earliest first."""
        own = (results.c.game_id == first_attempts.c.game_id) & (
            results.c.user_id == first_attempts.c.user_id
        )
        parts = (results.c[name] for name in ("game_id", "seat", "total", "errors", "hints"))
        query = (
            select(dice_entrants.c.user_id, dice_entrants.c.name, *parts)
            .select_from(_WITH_ATTEMPTS.join(results, own))
            .where(dice_codes.c.code == code, results.c.forfeit == Forfeit.NONE)
            .where(results.c.whole | (results.c.kind == Kind.SAME_DICE))
            .order_by(results.c.finished_at, results.c.game_id, results.c.seat)
        )
        return [Entry(*row) for row in await self.execute(query)]

    async def claim_card(self, code: str, channel_id: int, now: int, since: int) -> bool:
        """Records that a card is being posted. False if the channel has had it after `since`."""
        old = dice_cards.delete().where(_card(code, channel_id), dice_cards.c.posted_at <= since)
        await self.execute(old)
        row = {"code": code, "channel_id": channel_id, "message_id": None, "posted_at": now}
        return await self.ensure(dice_cards, row)

    async def lock_card(self, code: str, channel_id: int) -> int | None:
        """The id of the channel's card, if that was handed to the outbox."""
        query = select(dice_cards.c.message_id).where(_card(code, channel_id)).with_for_update()
        return (await self.execute(query)).scalar()

    async def note_card(self, code: str, channel_id: int, message_id: int) -> bool:
        """Records a claimed card's message. False if that one, or a newer, is known already."""
        newer = func.coalesce(dice_cards.c.message_id, 0) < message_id
        noting = dice_cards.update().where(_card(code, channel_id), newer).values(message_id=message_id)
        return bool((await self.execute(noting)).rowcount)

    async def release_card(self, code: str, channel_id: int) -> None:
        await self.execute(dice_cards.delete().where(_card(code, channel_id)))

    async def forget(self, user_id: int) -> list[str]:
        """Takes a person out of their contests. Deletes those left empty, and returns their codes."""
        codes = await self.codes_entered(user_id)
        await self.execute(dice_entrants.delete().where(dice_entrants.c.user_id == user_id))
        query = select(dice_entrants.c.code).where(dice_entrants.c.code.in_(codes)).distinct()
        emptied = sorted({*codes} - {*(await self.execute(query)).scalars()})
        await self.execute(dice_codes.delete().where(dice_codes.c.code.in_(emptied)))
        return emptied
