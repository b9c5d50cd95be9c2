"""A server, its people and the real bot, driven through simcord as players would drive it."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import count
from math import inf
from random import Random

import discord
from simcord.actors import _component_interaction
from simcord.results import to_discord_message

from bot.ai import easy
from bot.ai.thinker import Thinker
from bot.client import Client, create_bot
from bot.host.replay import turn_of
from bot.settings import load_settings
from rules import BASE, Draw, Roll, read_moves
from tests.support.limits import check_choices, check_message
from tests.support.play import finish_at_random
from tests.support.pseudo_language import TO_ENGLISH

_SEEDS = count()


def new_bot(seed, language=None):
    bot = Client(load_settings(), language) if language else create_bot()
    bot.keeps_time = False
    bot.scheduler.longest_silence = inf
    bot.app.games.dice = Random(seed)
    bot.services.thinker = bot.app.work.thinker = Thinker(start_limit=0)  # Tests that need the expert say so.
    return bot


class Loaded(Random):
    """Dice that fall as a test says, and then at random."""

    def __init__(self, variant, *rolls):
        super().__init__(0)
        read: list[Roll] = [variant.read_roll(roll.split()) for roll in rolls]
        self.faces = [face for roll in read for face in (*roll.dice, *roll.event)]

    def choice(self, die):
        return self.faces.pop(0) if self.faces else super().choice(die)


def _label(button):
    return button.label and button.label.translate(TO_ENGLISH)


class Seen:
    """A message as it stands now. The pseudo-language reads as its English."""

    def __init__(self, env, channel_id, message_id):
        self.env, self.channel_id, self.id = env, channel_id, message_id
        check_message(self.message)

    @property
    def stored(self):
        return self.env.backend.get_message(self.channel_id, self.id)

    @property
    def message(self):
        return to_discord_message(self.env, self.stored)

    @property
    def text(self):
        message = self.message
        parts = [message.content, *(part for e in message.embeds for part in (e.title, e.description))]
        return "\n".join(filter(None, parts)).translate(TO_ENGLISH)

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def rows(self):
        return [row.children for row in self.message.components]

    @property
    def buttons(self):
        return [item for row in self.rows for item in row if isinstance(item, discord.Button)]

    @property
    def selects(self):
        return [item for row in self.rows for item in row if isinstance(item, discord.SelectMenu)]

    def select(self, placeholder):
        (found,) = [each for each in self.selects if each.placeholder.translate(TO_ENGLISH) == placeholder]
        return found

    @property
    def labels(self):
        return [_label(button) for button in self.buttons if not button.disabled]

    @property
    def files(self):
        return [self.env.backend.cdn.get(file.url) for file in self.message.attachments]

    @property
    def alts(self):
        return [
            file.description and file.description.translate(TO_ENGLISH) for file in self.message.attachments
        ]

    def id_of(self, label):
        found = [b.custom_id for b in self.buttons if _label(b) == label and not b.disabled]
        assert found, f"no button {label!r} among {self.labels} under {self.text!r}"
        return found[0]

    def id_for(self, move):
        return next((b.custom_id for b in self.buttons if (b.custom_id or "").endswith(f":{move}")), None)


class ChatServer:
    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild("Trains")
        self.channel = self.guild.create_text_channel("trains")
        self.restart_after_every_action = False
        self.source = Random(7)

    @property
    def bot(self):
        return self.env.bot

    @property
    def games(self):
        return self.bot.app.games

    def think_with(self, thinker):
        self.bot.services.thinker = self.bot.app.work.thinker = thinker

    def player(self, name, *, guild=None, channel=None, user=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role("Staff", permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        user = user or self.env.create_user(f"user{next(_SEEDS)}", global_name=name)
        return Player(self, user, guild.add_member(user, roles=roles, nick=name), channel or self.channel)

    def elsewhere(self, name, user=None, **permissions):
        """Someone in another server."""
        guild = self.env.create_guild("Elsewhere")
        return self.player(
            name, guild=guild, channel=guild.create_text_channel("games"), user=user, **permissions
        )

    async def table(self, *names, **options):
        """A started game. The first player is its host."""
        players = [self.player(name) for name in names]
        await players[0].say("new", **options)
        lobby = self.posts()[-1]
        for player in players[1:]:
            await player.tap("Join", lobby)
        await players[0].tap("Start", lobby)
        return players

    def posts(self, channel=None, containing=""):
        channel = channel or self.channel
        stored = self.env.backend.messages.get(channel.id, {})
        seen = [Seen(self.env, channel.id, id) for id in sorted(stored) if stored[id].visible_to(None)]
        return [post for post in seen if containing in post.text]

    def post(self, containing, channel=None):
        (found,) = self.posts(channel, containing)
        return found

    async def game(self, id=1):
        return await self.games.load(id)

    def load_dice(self, *rolls, variant=BASE):
        self.games.dice = Loaded(variant, *rolls)

    def sql(self, statement, *values):
        """For damage that no player could do."""
        with closing(sqlite3.connect(self.games.store.path)) as database, database:
            return database.execute(statement, values).fetchall()

    def pings(self, player, channel=None):
        """The text of each post that has pinged someone, as it was sent: it may since have gone."""
        sent = self.sent_to(channel or self.channel, allowed_to_ping=player)
        return [text for text in sent if f"<@{player.id}>" in text]

    def mentioning(self, player):
        """The posts that ping someone now."""
        return [post for post in self.posts() if player.id in post.message.raw_mentions]

    def sent_to(self, channel, allowed_to_ping=None):
        path = f"/channels/{channel.id}/messages"
        sent = [r.json for r in self.env.http_requests if (r.method, r.path) == ("POST", path)]
        if allowed_to_ping:
            sent = [body for body in sent if allowed_to_ping.id in body["allowed_mentions"].get("users", ())]
        return [(body.get("content") or "").translate(TO_ENGLISH) for body in sent]

    async def within(self, work):
        """Run something as the bot's own task, on its clock."""
        with self.env._bot_scope(), self.env.time_context():
            task = self.bot.loop.create_task(work)
        await self.env.settle()
        return task.result()

    async def tick(self):
        await self.within(self.bot.tick())

    async def wait(self, **span):
        """Let time pass with the bot running."""
        await self.env.advance_time(timedelta(**span).total_seconds())
        await self.tick()

    async def restart(self, **outage):
        old = self.bot
        await self.close()
        if outage:
            await self.env.advance_time(timedelta(**outage).total_seconds())
        bot = new_bot(0, old.services.languages.usual)
        bot.app.games.dice = old.app.games.dice
        await self.env.restart_bot(bot)

    async def close(self):
        await self.bot.services.thinker.close()
        await self.games.store.close()


class Player:
    def __init__(self, server, user, member, channel):
        self.server, self.user, self.member, self.channel = server, user, member, channel
        self.id = user.id
        self.last = None
        """The latest answer that this player had."""
        self.followups = []
        self.plays_well = False

    def inside(self, channel):
        return Player(self.server, self.user, self.member, channel)

    def in_dm(self):
        return Player(self.server, self.user, None, self.user.dm_channel)

    async def say(self, command, /, **options):
        name = command if command.startswith("rail") else f"rail {command}"
        if self.member:
            return await self._answer(await self.member.slash(self.channel, name, **options))
        return await self._answer(await self.user.slash(name, **options))

    async def suggestions(self, command, option, typed="", **others):
        choices = await self.member.autocomplete(self.channel, f"rail {command}", option, typed, **others)
        check_choices(choices)
        return {choice["name"].translate(TO_ENGLISH): choice["value"] for choice in choices}

    async def tap(self, label, on=None):
        on = on or self.last
        return await self.press(on.id_of(label), on)

    async def press(self, custom_id, on=None):
        """Any id, even one that the message no longer shows, as a slow or stale client can send."""
        on = on or self.last
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._answer(await _component_interaction(self.member or self.user, on.stored, data), on)

    async def _answer(self, result, tapped=None):
        assert result.acknowledged
        env = self.server.env
        answers = [Seen(env, m.channel_id, m.id) for m in (result.response, *result.followups) if m]
        if result.deferred and tapped and len(answers) > 1 and answers[0].id == tapped.id:
            # A slow answer follows its deferral. An offer of the tutorial follows an answer.
            answers = answers[1:] if "No thanks" not in answers[1].labels else answers
        self.last, *self.followups = answers or [tapped]
        if self.server.restart_after_every_action:
            await self.server.restart()
        return self.last

    async def turn(self, game=1):
        found = await self.server.game(game)
        return turn_of(found, found.seat_of(self.id))

    async def plan(self, game=1):
        turn = await self.turn(game)
        whole = easy.finish_turn(turn) if self.plays_well else finish_at_random(turn, self.server.source)
        return whole.moves[len(turn.moves) :]

    async def tap_moves(self, moves):
        """Make these moves through the panel's own buttons."""
        for move in read_moves(moves) if isinstance(moves, str) else moves:
            title = {"special": "Special", **(await self.turn(self._game_shown())).variant.extra_moves}
            if move.kind in title:
                if title[move.kind] not in self.last.labels:
                    await self.tap("Menu")
                await self.tap(title[move.kind])
            if isinstance(move, Draw):
                if str(move.space) not in self.last.labels:
                    await self.tap(str(move.space)[0])
                if not self.last.id_for(move):
                    await self.tap(str(move.space))
                for page in range(1, 4):
                    others = [label for label in self.last.labels if f"tiles ({page}/" in label]
                    if others and not self.last.id_for(move):
                        await self.tap(others[0])
            assert self.last.id_for(move), f"{move} has no button."
            await self.press(self.last.id_for(move))
            assert "⚠️" not in self.last.text

    def _game_shown(self):
        return int(self.last.rows[-1][0].custom_id.split(":")[2])

    async def tap_turn(self, game=1):
        await self.tap_moves(await self.plan(game))
        return await self.tap("Done")

    async def type_turn(self, game=1):
        if (await self.server.game(game)).seat_of(self.id).overtaken:
            await self.say("board", game=game)
        if moves := await self.plan(game):
            await self.say("draw", moves=", ".join(map(str, moves)), game=game)
        return await self.say("done", game=game)

    async def play_round(self, *others, game=1):
        for player in (self, *others):
            await player.type_turn(game)

    async def play_rounds(self, count, *others, game=1):
        for _ in range(count):
            await self.play_round(*others, game=game)

    async def confirm(self, command, label, **options):
        await self.say(command, **options)
        return await self.tap(label)

    async def at_the_table(self, *labels, game=None):
        """Opens `/rail status`, and taps these buttons in turn."""
        await self.say("status", **({"game": game} if game else {}))
        for label in labels:
            await self.tap(label)
        return self.last

    async def play_out(self, *others, game=1):
        while (await self.server.game(game)).open:
            await self.play_round(*others, game=game)
