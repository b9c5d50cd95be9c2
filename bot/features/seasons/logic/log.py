"""Who may moderate, and the log of what they have done."""

from dataclasses import dataclass

from bot.features.seasons.queries.moderation import Moderation
from bot.features.seasons.values.moderation import Deed, LogEntry
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.model.errors import Refused
from bot.store.database import Transaction
from rules.phrases import _

PAGE, LONGEST_REASON = 10, 100


@dataclass(frozen=True, slots=True)
class LogPage:
    entries: list[LogEntry]
    barred: list[int]
    page: int
    pages: int


def moderated_server(actor: Actor) -> int:
    """The only server whose data this request may touch."""
    if not actor.guild_id:
        raise Refused(_("These settings belong to a server. Use the command there."))
    if not actor.moderates_server:
        raise Refused(_("That takes the Manage Server or Timeout Members permission."))
    return actor.guild_id


async def record(
    transaction: Transaction,
    actor: Actor,
    now: int,
    deed: Deed,
    *,
    player_id: int | None = None,
    subject: int = 0,
    reason: str = "",
) -> LogEntry:
    """Logs a moderator's act. Call it in the transaction that does the act, with the ladder locked."""
    reason = clean_name(reason, LONGEST_REASON, otherwise="")
    entry = LogEntry(moderated_server(actor), now, deed, actor.user_id, player_id, subject, reason)
    await transaction.queries(Moderation).record(entry)
    return entry


async def read(games: Games, actor: Actor, page: int) -> LogPage:
    guild_id = moderated_server(actor)
    async with games.read() as transaction:
        pages = -(-await transaction.queries(Moderation).log_length(guild_id) // PAGE)
        page = max(0, min(page, pages - 1))
        entries = await transaction.queries(Moderation).log(guild_id, PAGE, page * PAGE)
        return LogPage(entries, sorted(await transaction.servers.barred(guild_id)), page, pages)
