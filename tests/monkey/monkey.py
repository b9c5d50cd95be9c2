"""What the monkey does: anything at all, mixed with enough real play that games finish."""

import discord

from rules import VARIANTS, write_moves
from tests.monkey import cups, moderation, options, stored, touching
from tests.monkey.clocks import ClockWatch
from tests.monkey.world import live_buttons, verb_of
from tests.support.play import finish_at_random

MINUTE, HOUR, DAY = 60, 3600, 86400
JUMPS = (MINUTE, 6 * MINUTE, 20 * MINUTE, 2 * HOUR, 19 * HOUR, DAY + HOUR, 4 * DAY, 8 * DAY, 40 * DAY)
ONWARD = ("take", "move", "done", "space", "menu", "back")
"""The panel's buttons, by how much nearer they bring the end of a turn."""


class Monkey:
    def __init__(self, world, source):
        self.world, self.server, self.source = world, world.server, source
        self.clocks = ClockWatch(world)
        self.commands = options.commands_in(self.server.bot.tree)

    async def step(self):
        weights = {
            self.command: 30,
            self.button: 30,
            self.play_rounds: 10,
            self.tap_through_a_turn: 3,
            self.use_the_page: 3,
            self.open_table: 3,
            self.gather: 4,
            self.open_cup: 2,
            self.moderate: 3,
            self.context_menu: 1,
            self.spy: 2,
            self.take_a_holiday: 2,
            self.use_the_table: 6,
            self.jump: 4,
            self.restart: 1.5,
            self.delete_post: 0.5,
            self.end_a_game: 0.5,
        }
        (action,) = self.source.choices([*weights], [*weights.values()])
        await action()
        await self.world.wait(self.source.randint(1, 15))
        cups.check_cups(self.server)
        self.clocks.check()
        moderation.check_bars(self.server)
        if self.source.random() < 0.2:
            await moderation.lift_bars(self.world)

    async def try_the_rest(self):
        """Each command and each kind of button that chance has left out."""
        world = self.world
        for name in self.commands:
            if not world.issued[name]:
                await self.command(name)
        await self.context_menu()
        while left := self._unpressed():
            await self.button(left[0])

    def _unpressed(self):
        return [verb for verb in self.world.shown if not self.world.pressed[verb] and self._pressable(verb)]

    def _pressable(self, verb):
        return [shown for shown in self.world.shown[verb] if self.world.exists(shown.on)]

    def _rarely_used(self, names, counts):
        return self.source.choices(names, [1 / (1 + counts[name]) for name in names])[0]

    async def command(self, name=None):
        world, source = self.world, self.source
        name = name or self._rarely_used([*self.commands], world.issued)
        everywhere = [(person, place) for person in world.people for place in world.places_of(person)]
        at_tables = [
            (world.person(seat.user_id), world.place_of(game))
            for game in stored.open_games(self.server)
            for seat in game.people
            for _ in range(3 if seat.user_id == game.host_id else 1)
        ]
        source.shuffle(everywhere)
        source.shuffle(at_tables)
        candidates = at_tables + everywhere if source.random() < 0.6 else everywhere
        person, place = next(pair for pair in candidates if name in world.commands_of(*pair))
        filled = await options.fill(world, source, person, place, name, self.commands[name])
        answer = await world.say(person, place, name, **filled)
        if (buttons := live_buttons(answer)) and source.random() < 0.4:
            await world.press(person, place, source.choice(buttons).custom_id, answer)

    async def button(self, verb=None):
        world, source = self.world, self.source
        if not world.shown:
            return
        if not (ever := self._pressable(verb or self._rarely_used([*world.shown], world.pressed))):
            return
        shown = source.choice(ever[-3:] if source.random() < 0.6 else ever)
        if not shown.owner:
            person = source.choice([p for p in world.people if shown.place.guild_id in p.members])
            await world.press(person, shown.place, shown.id, shown.on)
            return
        # Someone else's private button has to be forged onto a message of the forger's own.
        forger = source.choice(world.people)
        own = [*filter(world.exists, forger.last_private.values())]
        if own and source.random() < 0.25:
            on = source.choice(own)
            place = next(place for place in world.places_of(forger) if place.channel.id == on.channel_id)
            await world.press(forger, place, shown.id, on)
        else:
            await world.press(shown.owner, shown.place, shown.id, shown.on)

    async def open_table(self):
        world, source = self.world, self.source
        place = source.choice(world.channels[:1] * 4 + world.channels)
        members = [person for person in world.people if place.guild_id in person.members]
        host, *guests = source.sample(members, source.choice((2, 2, 3)))
        before = {game.id for game in stored.open_games(self.server)}
        settings = {
            "variant": source.choice([*VARIANTS]),
            "pace": source.choice(("5m", "1h", "1d", "1d", "none")),
            "hints": source.random() < 0.2,
            "thread": source.random() < 0.25,
        }
        await world.say(host, place, "rail new", **settings)
        for game in stored.open_games(self.server):
            if game.id not in before:
                place = world.place_of(game)
                for guest in guests:
                    await world.say(guest, place, "rail join", game=game.id)
                if source.random() < 0.25:
                    level = source.choice(("easy", "expert"))
                    await world.say(host, place, "rail host computer", level=level, game=game.id)
                await world.say(host, place, "rail host start", game=game.id)

    async def use_the_table(self):
        """Follows a player's controls for a few taps, and has the others answer whatever that proposes."""
        world, source = self.world, self.source
        if not (tables := stored.games(self.server, "kind = 'table' AND status = 'playing'")):
            return
        game = source.choice(tables)
        first, *others = (world.person(seat.user_id) for seat in source.sample(game.people, len(game.people)))
        place = world.place_of(game)
        for person, wanted in (
            (first, ("More time", "Pause", "Pace")),
            *((each, ("Agree",)) for each in others),
        ):
            answer = await world.say(person, place, "rail status", game=game.id)
            if labels := [label for label in wanted if label in answer.labels]:
                answer = await world.press(person, place, answer.id_of(source.choice(labels)), answer)
                lengths = [
                    b for b in live_buttons(answer) if verb_of(b.custom_id) in ("pause-for", "pace-of")
                ]
                if lengths:
                    await world.press(person, place, source.choice(lengths).custom_id, answer)

    async def open_cup(self):
        await cups.open_cup(self.world, self.source)

    async def moderate(self):
        await moderation.moderate(self.world, self.source)

    async def context_menu(self):
        world, source = self.world, self.source
        place = source.choice(world.channels)
        person, target = source.choices([p for p in world.people if place.guild_id in p.members], k=2)
        menu = source.choice(self.server.bot.tree.get_commands(type=discord.AppCommandType.user))
        await world.use_menu(person, place, menu.name, target)

    async def gather(self):
        """Someone joins a table, late if need be, and its host edits it."""
        world, source = self.world, self.source
        if not (tables := [g for g in stored.open_games(self.server) if g.kind == "table" and g.host_id]):
            return
        game = source.choice(tables)
        place, host = world.place_of(game), world.person(game.host_id)
        guest = source.choice([person for person in world.people if place.guild_id in person.members])
        answer = await world.say(guest, place, "rail join", game=game.id)
        if "Catch up" in answer.labels:
            await world.press(guest, place, answer.id_of("Catch up"), answer)
        editor = await world.say(host, place, "rail host edit", game=game.id)
        if controls := [*live_buttons(editor), *editor.selects]:
            await world.press(host, place, source.choice(controls[:1] + controls).custom_id, editor)

    def _playing(self, *kinds):
        found = stored.open_games(self.server)
        return [game for game in found if game.status == "playing" and game.people and game.kind in kinds]

    async def play_rounds(self):
        """Mostly of the game that is nearest its end."""
        source = self.source
        games = self._playing(
            *source.choice(
                [["table"], ["table"], ["cup"], ["solo", "private_solo", "daily", "same_dice", "practice"]]
            )
        )
        if not games:
            await self.open_table()
            return
        game = max(games, key=lambda game: game.round) if source.random() < 0.7 else source.choice(games)
        absent = source.choice(game.people).user_id if source.random() < 0.25 else None
        for _ in range(source.randint(1, 3 if game.kind == "table" else 7)):
            await self._play_round(game.id, absent)

    async def play_out(self, game_id):
        for _ in range(2 * max(variant.rounds for variant in VARIANTS.values())):
            await self._play_round(game_id)
        assert not stored.in_play(self.server, game_id), f"Game {game_id} cannot be played to its end."

    async def _play_round(self, game_id, absent=None):
        if not (first := stored.in_play(self.server, game_id)):
            return
        for user_id in [seat.user_id for seat in first.people if not seat.done and seat.user_id != absent]:
            await self._type_turn(game_id, self.world.person(user_id))
        game = stored.in_play(self.server, game_id)
        if game and game.round == first.round and game.deadline:
            await self.world.wait(max(1, game.deadline - int(self.world.env.now().timestamp()) + 1))

    async def _type_turn(self, game_id, person):
        if not (game := stored.in_play(self.server, game_id)):
            return
        place, seat = self.world.place_of(game), next(s for s in game.seats if s.user_id == person.id)
        if seat.overtaken or seat.away:
            await self.world.say(person, place, "rail board", game=game_id)
        draft = stored.draft_of(game, seat)
        if moves := finish_at_random(draft, self.source).moves[len(draft.moves) :]:
            await self.world.say(person, place, "rail draw", moves=write_moves(moves), game=game_id)
        await self.world.say(person, place, "rail done", game=game_id)

    async def tap_through_a_turn(self):
        world, source = self.world, self.source
        if not (
            games := self._playing("table", "cup", "solo", "private_solo", "daily", "same_dice", "tutorial")
        ):
            return
        game = source.choice(games)
        person, place = world.person(source.choice(game.people).user_id), world.place_of(game)
        panel = await world.say(person, place, "rail board", game=game.id)
        for _ in range(source.randint(2, 12)):
            buttons = [button for button in live_buttons(panel) if verb_of(button.custom_id) in ONWARD]
            if not buttons:
                return
            source.shuffle(buttons)
            # The tutorial's next step is the green one.
            best = min(
                buttons,
                key=lambda b: (b.style != discord.ButtonStyle.success, ONWARD.index(verb_of(b.custom_id))),
            )
            chosen = source.choice(live_buttons(panel)) if source.random() < 0.15 else best
            panel = await world.press(person, place, chosen.custom_id, panel)

    async def use_the_page(self):
        await touching.use_the_page(self.world, self.source)

    async def take_a_holiday(self):
        if games := self._playing("table"):
            game = self.source.choice(games)
            person = self.world.person(self.source.choice(game.people).user_id)
            away = self.source.choice(["2h", "3 days", "friday", "20 days"])
            await self.world.say(person, self.world.place_of(game), "rail notify", away=away)

    async def spy(self):
        """A move that only changes a draft changes nothing that anyone else can see, down to a pixel."""
        world, source = self.world, self.source
        games = [game for game in self._playing("table", "cup") if len(game.people) > 1]
        drawing = [(game, seat) for game in games for seat in game.people if not seat.done]
        if not drawing:
            return
        game, seat = source.choice(drawing)
        place, mover, draft = world.place_of(game), world.person(seat.user_id), stored.draft_of(game, seat)
        if not (moves := draft.legal_moves()):
            return
        rival = world.person(source.choice([other for other in game.people if other is not seat]).user_id)
        # Coming back to the table is there for all to see, so both do that first.
        await world.say(mover, place, "rail notify", away="off")
        for person in (mover, rival):
            await world.say(person, place, "rail board", game=game.id)

        async def all_that_others_see():
            answers = [
                await world.say(person, place, command, game=game.id)
                for person, command in (
                    (rival, "rail board"),
                    (self._moderator(game), "rail status"),
                    (rival, "rail export"),
                )
            ]
            posts = self.server.posts(place.channel)[-5:]
            return [(seen.text, seen.alts, seen.files, seen.labels) for seen in answers + posts]

        before = await all_that_others_see()
        await world.say(mover, place, "rail draw", moves=str(source.choice(moves)), game=game.id)
        assert await all_that_others_see() == before, f"A draft of game {game.id} shows to others."
        world.tally["drafts spied on"] += 1

    async def jump(self):
        await self.world.wait(self.source.choices(JUMPS, range(len(JUMPS), 0, -1))[0])

    async def restart(self):
        await self.world.restart(self.source.choice((1, 5, *JUMPS[:6])), expert=self.source.random() < 0.7)

    async def delete_post(self):
        place = self.source.choice(self.world.channels)
        if posts := [post for post in self.server.posts(place.channel)[-4:] if post.buttons]:
            self.world.diary.append(f"A post in {place.channel.name} is deleted")
            await (
                self._moderator(place, manage_messages=True)
                .members[place.guild_id]
                .delete(self.source.choice(posts).message)
            )

    def _moderator(self, at, **more):
        """A new one each time, who has no seat and has used up no limit."""
        return self.world.newcomer("Warden", self.world.guilds[at.guild_id], manage_guild=True, **more)

    def keeper_of(self, game):
        """Who can always end a game, and export it."""
        return self._moderator(game) if game.kind in ("table", "cup") else self.world.person(game.host_id)

    async def end_a_game(self):
        if games := stored.open_games(self.server):
            await self.end(self.source.choice(games))

    async def end(self, game):
        world, person, place = self.world, self.keeper_of(game), self.world.place_of(game)
        if game.cup_id:
            await cups.cancel_cup(world, game.cup_id)
        answer = await world.say(person, place, "rail end", game=game.id)
        for button in live_buttons(answer):
            if button.style == discord.ButtonStyle.danger:
                await world.press(person, place, button.custom_id, answer)
        assert game.id not in [game.id for game in stored.open_games(self.server)], (
            f"Game {game.id} cannot end."
        )
