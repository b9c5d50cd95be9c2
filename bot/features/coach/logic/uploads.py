"""Records that people send for review, such as games played on paper. Only the sender can open one."""

import asyncio
from dataclasses import dataclass, replace

from bot.ai.review import require_rounds, whole_turns
from bot.ai.thinker import Thinker
from bot.features.coach.logic import dice_in_play, reviews
from bot.features.coach.queries.puzzles import Uploads
from bot.features.coach.values import StoredReview, Upload, key_of
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.model.errors import Refused
from bot.model.numbers import DAY
from rules import Record, RulesError, read_record
from rules.phrases import _

LARGEST_KB = 32
KEPT_EACH, KEPT_FOR = 5, 30 * DAY


@dataclass(frozen=True, slots=True)
class Paper:
    """An uploaded record, as its sender looks at it."""

    key: str
    record: Record
    reviews: dict[int, StoredReview]
    seats: tuple[int, ...]
    """The seats, from 1, that have a round to review."""
    text_boards: bool

    def index_of(self, seat: int) -> int:
        if seat not in self.seats:
            raise Refused(_("That record has no such board."))
        return seat - 1


def require_size(size: int) -> None:
    if size > LARGEST_KB * 1024:
        raise Refused(_("That file is too large. A record to review has at most {size} KB.", size=LARGEST_KB))


def _cleaned(data: bytes) -> Record:
    try:
        record = read_record(data)
        require_rounds(record)
    except RulesError as error:
        raise Refused(error.phrase) from None
    return replace(record, names=tuple(map(clean_name, record.names)))


async def add(games: Games, actor: Actor, data: bytes) -> str:
    """Referees a record and keeps it. Returns its key."""
    text = str(await asyncio.to_thread(_cleaned, data))
    async with games.write() as transaction:
        await transaction.queries(Uploads).add(actor.user_id, key_of(text), text, games.now(), KEPT_EACH)
    return key_of(text)


async def paper(games: Games, actor: Actor, key: str) -> Paper:
    async with games.read() as transaction:
        upload = await transaction.queries(Uploads).get(actor.user_id, key)
        open_games = await transaction.games.open_for(actor.user_id)
        person, _opened = await transaction.people.here(actor.user_id, actor.channel_id)
    if not upload:
        raise Refused(_("I no longer have that record. Send it again."))
    record, seats = await asyncio.to_thread(_replayed, upload.record)
    dice_in_play.require_free(record.variant.name, [*map(str, record.rolls)], open_games)
    return Paper(key, record, upload.reviews, seats, person.text_boards)


def _replayed(text: str) -> tuple[Record, tuple[int, ...]]:
    record = _cleaned(text.encode())
    return record, tuple(index + 1 for index in range(len(record.names)) if whole_turns(record, index))


async def review(games: Games, thinker: Thinker, actor: Actor, found: Paper, seat: int) -> StoredReview:
    """Has the expert review one seat, and keeps that with the record."""
    stored = await reviews.think(thinker, found.record, found.index_of(seat), actor.user_id)
    async with games.write() as transaction:
        uploads = transaction.queries(Uploads)
        if upload := await uploads.get(actor.user_id, found.key):
            await uploads.save_reviews(
                actor.user_id, found.key, Upload(upload.record, upload.reviews | {seat: stored})
            )
    return stored
