"""The monkey's people and places, and the checks that follow every one of their interactions."""

import logging
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from random import Random

import discord
from simcord.actors import _component_interaction

from bot.ai.thinker import Thinker
from tests.ai.workers import worker_that
from tests.monkey import inputs
from tests.support.limits import check_choices
from tests.support.server import Seen
from tests.support.user_installs import UserInstalls

_NAMES = ("Ada", "Ben", "Cy **bold** @everyone", "דנה", "Mo", "Alma", "Zed")
_STAFF = {"Mo": {"manage_messages": True}, "Alma": {"manage_guild": True, "manage_events": True}}


@dataclass(eq=False)
class Person:
    name: str
    user: object
    members: dict = field(default_factory=dict)
    """By server id."""
    last_private: dict = field(default_factory=dict)
    """By server id, or None for direct messages."""

    @property
    def id(self):
        return self.user.id


@dataclass(frozen=True)
class Place:
    guild_id: int | None
    channel: object


@dataclass(frozen=True)
class Shown:
    """A button, which may since have left its message."""

    id: str
    on: Seen
    place: Place
    owner: Person | None
    """Who alone was shown it."""

    @property
    def verb(self):
        return verb_of(self.id)


def verb_of(custom_id):
    return custom_id.partition("#")[0].split(":")[1]


def live_buttons(seen):
    return [button for button in seen.buttons if button.custom_id and not button.disabled]


class Complaints(logging.Handler):
    """Errors, and requests that Discord found invalid, which the bot survives with a warning."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.heard = []

    def emit(self, record):
        invalid = any(
            isinstance(arg, discord.HTTPException) and arg.status == 400 for arg in record.args or ()
        )
        if invalid or record.levelno >= logging.ERROR:
            self.heard.append(self.format(record))


class World:
    def __init__(self, server, complaints, monkeypatch):
        self.server, self.env, self.complaints = server, server.env, complaints
        other = self.env.create_guild("Elsewhere")
        self.guilds = {guild.id: guild for guild in (server.guild, other)}
        self._channels = [
            Place(server.guild.id, server.channel),
            Place(server.guild.id, server.guild.create_text_channel("chatter")),
            Place(other.id, other.create_text_channel("games")),
        ]
        self._everyone = {}
        """By id, with the staff who come for one task: they too may be offered a seat, and take it."""
        self.people = [
            self.newcomer(name, other if name == "Zed" else server.guild, **_STAFF.get(name, {}))
            for name in _NAMES
        ]
        for person in self.people[:2]:
            person.members[other.id] = other.add_member(person.user, nick=person.name)
        self.installs = UserInstalls(server, monkeypatch, self.people[0].user)
        group, chat = self.installs.chat(discord.ChannelType.group)
        self._group = Place(group.id, chat)
        """A chat that the bot is not in."""
        for person in self.people[:3]:
            person.members[group.id] = group.add_member(person.user)
        self.clubs = {id: guild.create_role("Club", mentionable=True) for id, guild in self.guilds.items()}
        self._entries = Random(0)
        self.shown = defaultdict(list)
        """Every button ever shown, by verb."""
        self.issued, self.pressed, self.tally = Counter(), Counter(), Counter()
        self.links = []
        """Every link to the touch board ever shown, with its person."""
        self.diary = deque(maxlen=25)
        self._known, self._posts = set(), {}

    def newcomer(self, name, guild, **permissions):
        player = self.server.player(name, guild=guild, **permissions)
        person = self._everyone[player.user.id] = Person(name, player.user, {guild.id: player.member})
        return person

    def person(self, user_id):
        return self._everyone[user_id]

    @property
    def channels(self):
        threads = [
            Place(place.guild_id, thread) for place in self._channels for thread in place.channel.threads
        ]
        return self._channels + threads

    def places_of(self, person):
        own = Place(None, person.user.dm_channel)
        return [*(place for place in (*self.channels, self._group) if place.guild_id in person.members), own]

    def place_of(self, game):
        direct = [Place(None, person.user.dm_channel) for person in self._everyone.values()]
        return next(
            place for place in (*self.channels, self._group, *direct) if place.channel.id == game.channel_id
        )

    def commands_of(self, person, place):
        actor, where = self._actor(person, place)
        offered = actor.available_commands(*where)
        return [name for name in offered if place != self._group or name.split()[0] in ("rail", "railroad")]

    async def say(self, person, place, name, /, **options):
        self.diary.append(f"{person.name} in {place.channel.name}: /{name} {options}")
        self.issued[name] += 1
        actor, where = self._actor(person, place)
        return await self._answer(person, place, actor.slash(*where, name, **options))

    async def suggestions(self, person, place, name, option, typed, filled):
        self.diary.append(
            f"{person.name} in {place.channel.name}: /{name} {filled}, typing {option}:{typed!r}"
        )
        actor, where = self._actor(person, place)
        choices = await actor.autocomplete(*where, name, option, typed, **filled)
        interaction = self.env.backend.interactions[max(self.env.backend.interactions)]
        assert interaction.responded, "An autocomplete went unanswered."
        check_choices(choices)
        self._look_around()
        return choices

    async def press(self, person, place, custom_id, on):
        self.diary.append(f"{person.name} in {place.channel.name}: presses {custom_id}")
        self.pressed[verb_of(custom_id)] += 1
        actor, _ = self._actor(person, place)
        return await self._answer(person, place, self._use(actor, place, custom_id, on), on)

    async def _use(self, actor, place, custom_id, on):
        """A select is given choices, and a form that opens is filled in."""
        members = [each.members[place.guild_id] for each in self.people if place.guild_id in each.members]
        for select in on.selects:
            if select.custom_id == custom_id and (members or select.options):
                channels = [each.channel for each in self._channels if each.guild_id == place.guild_id]
                roles = [role for id, role in self.clubs.items() if id == place.guild_id]
                chosen = inputs.choices_for(select, self._entries, members, channels, roles)
                return await actor.select(on.message, chosen, custom_id=custom_id)
        result = await _component_interaction(actor, on.stored, {"custom_id": custom_id, "component_type": 2})
        if not result.modal:
            return result
        typed = inputs.filled_in(result, self._entries)
        self.diary[-1] += f", and enters {typed}"
        self.tally["forms"] += 1
        return await actor.submit_modal(result, typed)

    async def use_menu(self, person, place, name, target):
        self.diary.append(f"{person.name} in {place.channel.name}: {name}, on {target.name}")
        member, other = (each.members[place.guild_id] for each in (person, target))
        return await self._answer(person, place, member.context_menu(place.channel, name, other))

    async def wait(self, seconds):
        self.diary.append(f"{seconds} s pass")
        await self.server.wait(seconds=seconds)
        self._look_around()

    async def restart(self, outage, *, expert):
        self.diary.append(f"A restart, after {outage} s")
        self.tally["restarts"] += 1
        await self.server.restart(seconds=outage)
        if expert:
            self.hire_expert()
        await self.server.tick()
        self._look_around()

    def hire_expert(self):
        """Its real process, but playing as easy, which needs no engine."""
        self.server.think_with(Thinker(prepare=worker_that("pass"), low_priority=False))

    def exists(self, seen):
        return seen.id in self.env.backend.messages.get(seen.channel_id, {})

    def _actor(self, person, place):
        return (person.members[place.guild_id], [place.channel]) if place.guild_id else (person.user, [])

    async def _answer(self, person, place, interacting, tapped=None):
        """The first message of the answer."""
        self.tally["interactions"] += 1
        self.env.http_requests.clear()
        result = await interacting
        followed = any(request.path.startswith("/webhooks/") for request in self.env.http_requests)
        # A tap on a lobby is answered by the edit of that post.
        followed |= bool(tapped) and any(
            r.method == "PATCH" and r.path.endswith(f"/{tapped.id}") for r in self.env.http_requests
        )
        # Refreshing a card that is up to date has nothing to say.
        followed |= "presses rail:dice-ranking" in self.diary[-1]
        assert result.acknowledged and (followed or not result.deferred), "An interaction went unanswered."
        answers = [Seen(self.env, m.channel_id, m.id) for m in (result.response, *result.followups) if m]
        answers = answers or [tapped]
        if answers[0] is tapped and not self.exists(tapped):
            return tapped  # It was dismissed.
        for answer in answers:
            assert not answer.message.flags.loading, "An answer is still loading."
            if answer.private:
                person.last_private[place.guild_id] = answer
                self._note_buttons(answer, place, person)
                self._check_owner(answer, person)
                self.links += [(person, b.url) for b in answer.buttons if b.url and "/#" in b.url]
        self.diary[-1] += f" -> {answers[0].text[:150]!r}"
        self._look_around()
        return answers[0]

    def _check_owner(self, answer, person):
        """A panel, whose picture holds a draft, is that of a seat of whoever sees it."""
        for button in answer.buttons:
            if button.custom_id and verb_of(button.custom_id) == "done":
                game, _, revision = button.custom_id.split(":")[2:]
                own = self.server.sql(
                    "SELECT revision FROM seats WHERE game_id = ? AND user_id = ?", game, person.id
                )
                assert own and own[0][0] >= int(revision), "A panel was shown to someone else."
                others = [other.name for other in self.people if other is not person]
                assert not answer.alts[0].startswith(tuple(others)), "A panel shows someone else's board."

    def _look_around(self):
        """Check each post that is new or has changed. Making a Seen checks Discord's limits."""
        assert not self.complaints.heard, self.complaints.heard
        assert not self.installs.faults
        direct = [(Place(None, person.user.dm_channel), person) for person in self.people]
        for place, owner in [*((place, None) for place in (*self.channels, self._group)), *direct]:
            for id, stored in self.env.backend.messages.get(place.channel.id, {}).items():
                if stored.is_ephemeral or self._posts.get(id) == (now := [stored.embeds, stored.components]):
                    continue
                self._posts[id] = now
                post = Seen(self.env, place.channel.id, id)
                verbs = {verb_of(button.custom_id) for button in post.buttons if button.custom_id}
                assert not verbs & {"done", "move", "space"}, "A panel was posted for all to see."
                assert not [b for b in post.buttons if b.url and "/#" in b.url], "A key was posted."
                self._note_buttons(post, place, owner)

    def _note_buttons(self, seen, place, owner):
        for button in (*live_buttons(seen), *seen.selects):
            if (key := (button.custom_id, seen.id)) not in self._known:
                self._known.add(key)
                self.shown[verb_of(button.custom_id)].append(Shown(button.custom_id, seen, place, owner))
