"""Challenges on the same dice: their codes, cards and entrants, and each person's first attempt."""

from sqlalchemy import func, literal, select

from bot.features.deals.values import Dice, Entry, PostedCard
from bot.model.kinds import Kind
from bot.model.results import Forfeit
from bot.store.queries import Queries
from bot.store.rows import read
from bot.store.schema import (
    dailies,
    dice_cards,
    dice_codes,
    dice_entrants,
    first_attempts,
    games,
    results,
    seats,
)
from rules import Longest

_WITH_ATTEMPTS = dice_codes.join(dice_entrants).join(
    first_attempts,
    (first_attempts.c.dice == dice_codes.c.dice) & (first_attempts.c.user_id == dice_entrants.c.user_id),
)


class SameDice(Queries):
    async def code_for(self, dice: Dice, place_id: int, fresh: str) -> str:
        """These dice's code in a server or a private channel: this one, unless they have one already."""
        row = {"variant": dice.variant, "longest": dice.longest, "deal": dice.deal}
        await self.ensure(dice_codes, {"code": fresh, "dice": dice.key, "place_id": place_id, **row})
        query = select(dice_codes.c.code).where(
            dice_codes.c.dice == dice.key, dice_codes.c.place_id == place_id
        )
        code: str = (await self.execute(query)).scalar_one()
        return code

    async def dice_of(self, code: str) -> Dice | None:
        row = (await self.execute(select(dice_codes).where(dice_codes.c.code == code))).mappings().first()
        return read(Dice, row) if row else None

    async def day_of(self, dice: Dice) -> int | None:
        """The daily that has these rolls."""
        return (
            await self.execute(select(func.max(dailies.c.day)).where(dailies.c.deal == dice.deal))
        ).scalar()

    async def note_attempt(self, dice: Dice, user_id: int, game_id: int) -> bool:
        """False if it is not their first."""
        return await self.ensure(first_attempts, {"dice": dice.key, "user_id": user_id, "game_id": game_id})

    async def first_attempt(self, dice: Dice, user_id: int) -> int | None:
        theirs = (first_attempts.c.dice == dice.key) & (first_attempts.c.user_id == user_id)
        return (await self.execute(select(first_attempts.c.game_id).where(theirs))).scalar()

    async def enter(self, code: str, user_id: int, name: str, now: int) -> bool:
        """False if they had entered already."""
        return await self.ensure(
            dice_entrants, {"code": code, "user_id": user_id, "name": name, "entered_at": now}
        )

    async def codes_entered(self, user_id: int, dice: Dice | None = None) -> list[str]:
        """The latest first."""
        query = select(dice_codes.c.code).join(dice_entrants).where(dice_entrants.c.user_id == user_id)
        query = query.where(dice_codes.c.dice == dice.key) if dice else query
        return list((await self.execute(query.order_by(dice_entrants.c.entered_at.desc()))).scalars())

    async def codes_ranking(self, game_id: int, user_id: int | None = None) -> list[str]:
        """The challenges in which a game is a first attempt: anyone's, or one person's."""
        query = (
            select(dice_codes.c.code).select_from(_WITH_ATTEMPTS).where(first_attempts.c.game_id == game_id)
        )
        query = query.where(first_attempts.c.user_id == user_id) if user_id else query
        return list((await self.execute(query.distinct())).scalars())

    async def entries(self, code: str) -> list[Entry]:
        """Those played to the end by their own player, in the order in which they finished."""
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
        """False if the channel has had this card since then."""
        card = (dice_cards.c.code == code) & (dice_cards.c.channel_id == channel_id)
        await self.execute(dice_cards.delete().where(card, dice_cards.c.posted_at <= since))
        row = {"code": code, "channel_id": channel_id, "message_id": None, "posted_at": now, "language": ""}
        return await self.ensure(dice_cards, row)

    async def note_card(self, code: str, card: PostedCard) -> None:
        here = (dice_cards.c.code == code) & (dice_cards.c.channel_id == card.channel_id)
        newer = func.coalesce(dice_cards.c.message_id, 0) < card.message_id
        await self.execute(dice_cards.update().where(here, newer).values(card._asdict()))

    async def stop_editing(self, code: str, channel_id: int) -> None:
        here = (dice_cards.c.code == code) & (dice_cards.c.channel_id == channel_id)
        await self.execute(dice_cards.update().where(here).values(message_id=None))

    async def forget_card(self, code: str, channel_id: int) -> None:
        await self.execute(
            dice_cards.delete().where(dice_cards.c.code == code, dice_cards.c.channel_id == channel_id)
        )

    async def cards(self, code: str, limit: int) -> list[PostedCard]:
        """The newest of those that the bot can edit."""
        query = select(*dice_cards.c[PostedCard._fields]).where(
            dice_cards.c.code == code, dice_cards.c.message_id.is_not(None)
        )
        query = query.order_by(dice_cards.c.message_id.desc()).limit(limit)
        return [PostedCard(*row) for row in await self.execute(query)]

    async def dice_attempted(self, user_id: int) -> set[str]:
        """The keys of all the dice on which a person has had their first attempt, as a daily or otherwise."""
        noted = await self.execute(select(first_attempts.c.dice).where(first_attempts.c.user_id == user_id))
        own_dailies = (
            select(games.c.variant, literal(Longest.CLASSIC.value).label("longest"), games.c.deal)
            .join(seats)
            .where(seats.c.user_id == user_id, games.c.kind == Kind.DAILY)
        )
        dailies = (await self.execute(own_dailies)).mappings()
        return {*noted.scalars(), *(read(Dice, row).key for row in dailies)}

    async def forget(self, user_id: int) -> list[str]:
        """Take a person out of their challenges, delete any that are left empty, and give the rest."""
        codes = await self.codes_entered(user_id)
        for table in (dice_entrants, first_attempts):
            await self.execute(table.delete().where(table.c.user_id == user_id))
        query = select(dice_entrants.c.code).where(dice_entrants.c.code.in_(codes)).distinct()
        kept = list((await self.execute(query)).scalars())
        await self.execute(dice_codes.delete().where(dice_codes.c.code.in_({*codes} - {*kept})))
        return kept
