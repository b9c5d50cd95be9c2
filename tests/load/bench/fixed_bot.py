"""The floor: a discord.py bot that answers every tap with the same picture, and does nothing else."""

import os
from io import BytesIO
from pathlib import Path

import discord


def main():
    client = discord.Client(intents=discord.Intents(guilds=True), shard_id=0, shard_count=1)
    picture = Path("picture.png").read_bytes()

    @client.event
    async def on_interaction(interaction):
        await interaction.response.edit_message(attachments=[discord.File(BytesIO(picture), "picture.png")])

    client.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
