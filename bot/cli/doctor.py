"""`doctor`: is everything as the bot needs it?"""

import logging
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.database import with_stores
from bot.cli.loop import run_to_end
from bot.cli.output import fail, settings_or_fail
from bot.cli.run import HOW_TO_GET_A_TOKEN, token_fault

if TYPE_CHECKING:
    from bot.store.database import Store


def _channel_id(text: str) -> int:
    """Reads a channel's id from an id, a mention or a link."""
    found = re.fullmatch(r"(?:<?#|https://\S+/channels/[0-9]+/)?([0-9]{15,19})(?:>|/[0-9]*)?", text.strip())
    if not found:
        raise typer.BadParameter("Right-click the channel, choose Copy Link, and give that or its id.")
    return int(found[1])


def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            parser=_channel_id,
            metavar="ID",
            help="Also log in, and try posting, editing and a thread in this channel. Its link will do.",
        ),
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Check only this backup of a SQLite database.")
    ] = None,
) -> None:
    """Check the settings, the database, its schema and the touch board. It logs in only with --channel."""
    from bot.model.errors import StoreError
    from bot.store.checkup import check_backup, check_writable, checkup
    from bot.store.migrate import describe

    if backup:
        try:
            typer.echo("\n".join([*run_to_end(check_backup(backup, str(backup))), "The backup is sound."]))
        except StoreError as error:
            fail(str(error))
        return
    settings = settings_or_fail()
    fault = token_fault(settings.token)
    hint = "" if channel else " To try it on Discord, add --channel ID."
    typer.echo(f"Token: {fault or 'set, and well formed.' + hint}")
    typer.echo(f"Shards: {', '.join(map(str, settings.shards))} of {settings.shard_count}")

    async def check_database(store: "Store") -> bool:
        typer.echo(f"Database: {await describe(store)}")
        if store.path:
            check_writable(store.path)
        lines = await checkup(store)
        typer.echo("\n".join(lines) or "Schema: none yet. The database is missing or empty.")
        return bool(lines)

    exists, warned = with_stores(check_database, settings.url), False
    if fault:
        fail(HOW_TO_GET_A_TOKEN)
    if channel or settings.public_url:
        from bot.doctor.report import Report
        from bot.doctor.touch_board import check_touch_board
        from bot.doctor.trial import try_discord

        logging.getLogger("discord").setLevel(logging.ERROR)  # Its warnings would repeat ours.
        report = Report(typer.echo)
        if settings.public_url:
            _host, port = settings.board_address
            run_to_end(report.check("Touch board", partial(check_touch_board, settings.public_url, port)))
        if channel:
            run_to_end(try_discord(settings, channel, report))
        if faults := report.counts["FAULT"]:
            fail(f"Checks failed: {faults}. Mend the first, and run this again.")
        warned = bool(report.counts["WARNING"])
    well = (
        "All is well." if exists else "There is no database yet. All is well only if this is a first start."
    )
    typer.echo("The bot can run, but heed the warning above." if warned else well)
