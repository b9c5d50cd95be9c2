"""A cup inside one transaction, with its tables and its posts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.cups.logic.standings import champion
from bot.features.cups.logic.work import RunCup
from bot.features.cups.queries import CupQueries
from bot.features.cups.values import CROWNING, Cup, Phase
from bot.host.games import GameChanges, Games
from bot.host.owed_work import SendPosts
from bot.host.play.locked_game import LockedGame
from bot.model.errors import Refused
from bot.model.events import FeaturePost
from bot.model.posts import Owner, PostKind
from bot.store import marks
from bot.store.models import StoredPost
from rules import VARIANTS
from rules.phrases import _

AT_ONCE = 0
"""An alarm that is due whatever the system's clock does."""
BIG_CUP, BIG_CUP_EDIT_GAP = 16, 5
"""With more entrants than this, changes to the post are gathered for so many seconds."""


def no_such_cup(cup_id: int) -> Refused:
    return Refused(_("There is no cup {cup} of yours or of this channel.", cup=cup_id))


def is_damaged(cup: Cup) -> bool:
    return bool(cup.damaged) or cup.variant not in VARIANTS


def require_sound(cup: Cup) -> None:
    if is_damaged(cup):
        raise Refused(_("Cup {cup} cannot be loaded. An organiser can cancel it.", cup=cup.id))


class LockedCup:
    def __init__(self, cup: Cup, changes: GameChanges) -> None:
        self.cup, self.changes = cup, changes
        self.transaction, self.now = changes.transaction, changes.now
        self.owner = Owner.cup(cup.id)
        self.owed: list[StoredPost] = []
        self.posts_outdated = False
        self._took_sign_ups = cup.phase == Phase.SIGN_UP

    async def tables(self, game_ids: list[int] | None = None) -> list[LockedGame]:
        """These, or else all that are open."""
        if game_ids is None:
            game_ids = await self.transaction.queries(CupQueries).open_tables(self.cup.id)
        found = [await self.changes.lock(game_id, even_if_damaged=True) for game_id in game_ids]
        return [table for table in found if table.game.open]

    def owe(self, topic: str) -> None:
        post = FeaturePost(topic, self.cup.id, self.cup.guild_id, self.cup.channel_id)
        self.owed.append(StoredPost(self.owner, PostKind.NOTICEBOARD, event=post, due_at=self.now))

    def refresh_posts(self) -> None:
        self.posts_outdated = True

    def enter(self, phase: Phase, at: int | None = AT_ONCE) -> None:
        """`at` is when that phase has work. A pause holds any but the closing of a round."""
        cup = self.cup
        cup.phase = phase
        cup.alarm_at = None if cup.paused and cup.open and phase != Phase.CLOSING else at
        if phase != Phase.CLOSING:
            self.refresh_posts()

    def crown(self) -> None:
        """End the cup, or think again after a ruling. What is then left to do is its prize."""
        cup, best = self.cup, champion(self.cup)
        if cup.phase != Phase.FINISHED:
            self.owe(CROWNING)
        cup.champion, cup.paused, cup.starts_at = best.entrant.number if best else None, False, None
        self.enter(Phase.FINISHED, AT_ONCE if cup.prize and cup.prize.holder != cup.champion else None)

    async def save(self) -> None:
        await self.transaction.queries(CupQueries).save(self.cup)
        if self._took_sign_ups and self.cup.phase != Phase.SIGN_UP:
            await self.transaction.marks.clear(marks.disqualified(self.cup.id))
        if self.posts_outdated:
            gathers = len(self.cup.entrants) > BIG_CUP and self.cup.phase == Phase.SIGN_UP
            await self.transaction.posts.refresh_of(
                [self.owner], self.now + (BIG_CUP_EDIT_GAP if gathers else 0)
            )
        await self.transaction.posts.add(self.owed)


@asynccontextmanager
async def lock_cup(
    games: Games, cup_id: int, *, brief: bool = False, even_if_damaged: bool = False
) -> AsyncIterator[LockedCup]:
    async with games.change() as changes:
        if not (cup := await changes.transaction.queries(CupQueries).lock(cup_id, brief=brief)):
            raise no_such_cup(cup_id)
        if not even_if_damaged:
            require_sound(cup)
        locked = LockedCup(cup, changes)
        yield locked
        await locked.save()
    if locked.posts_outdated or locked.owed:
        games.owed_work.insert(0, SendPosts(locked.owner))
    if cup.alarm_at is not None and cup.alarm_at <= locked.now:
        games.owed_work.append(RunCup(cup_id))
