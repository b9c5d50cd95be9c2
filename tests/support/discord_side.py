"""Looking at, and changing, what Discord knows of the bot."""


def syncs(server):
    return [r.json for r in server.env.http_requests if r.method == "PUT" and r.path.endswith("/commands")]


async def deny(server, channel, **flags):
    found = server.bot.get_channel(channel.id)
    await server.within(found.set_permissions(found.guild.me, **dict.fromkeys(flags, False)))


def forget_server(server, monkeypatch):
    """As for a server on another process's shard, or one that the bot is not in."""
    monkeypatch.setattr(server.bot, "get_guild", lambda _: None)
