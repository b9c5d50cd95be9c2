"""The checks in their order, and clearing up after them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import aiohttp
import discord

from bot.client import Client
from bot.doctor.application import ApplicationChecks
from bot.doctor.channel import ChannelChecks
from bot.doctor.report import Fault, Report
from bot.doctor.samples import samples
from bot.settings import Settings


class _Idle(Client):
    """The bot's own client and commands, with none of its work begun."""

    async def setup_hook(self) -> None:
        pass


async def try_discord(settings: Settings, channel_id: int, report: Report) -> None:
    async with _Idle(settings) as client:
        application = ApplicationChecks(client)
        if not await report.check("Login", application.token):
            return
        channel = ChannelChecks(client, channel_id, await asyncio.to_thread(samples))
        try:
            await report.check("Install settings", application.install_settings)
            await report.check("Commands", application.commands)
            await report.check("User installs", application.user_installs)
            await report.check("Emoji", application.tile_emoji)
            channel.emoji = application.emoji
            await _try_channel(channel, report)
        finally:
            await report.check("Clean-up", partial(_clean_up, application, channel))


async def _try_channel(checks: ChannelChecks, report: Report) -> None:
    if await report.check("Channel", checks.find):
        await report.check("Permissions", checks.permissions)
        await report.check("Picture", checks.post)
    if not checks.posts:
        report.note("skipped", "Edits, thread and uploads", "these need a post.")
        return
    await report.check("No doubles", checks.no_doubles)
    await report.check("Replacing a picture", checks.replace)
    await report.check("Editing a post", checks.keep)
    await report.check("Panel", checks.panel)
    if isinstance(checks.channel, discord.TextChannel):
        await report.check("Thread", checks.new_thread)
    else:
        report.note("skipped", "Thread", "this kind of channel has none.")
    await report.check("Uploads", checks.upload)


async def _clean_up(application: ApplicationChecks, channel: ChannelChecks) -> str:
    """One thing that will not go must not keep the others."""
    steps: list[tuple[str, Callable[[], Awaitable[object]]]] = [
        (f"message {post.id}", post.delete) for post in channel.posts
    ]
    if emoji := application.trial_emoji:
        steps.append((f"the application's emoji {emoji.name}", emoji.delete))
    if thread := channel.thread:
        remove = thread.delete if channel.may.manage_threads else partial(thread.edit, archived=True)
        steps.append((f"the thread “{thread.name}”", remove))
    left = []
    for what, step in steps:
        try:
            await step()
        except discord.NotFound:
            pass
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            left.append(what)
    if left:
        raise Fault(f"Delete by hand: {', '.join(left)}.")
    if thread and not channel.may.manage_threads:
        return "all is deleted but the empty thread, which is archived: deleting it takes Manage Threads."
    return "nothing of these checks is left."
