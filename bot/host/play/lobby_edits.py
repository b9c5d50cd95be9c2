"""A host's changes to a table in place. Once it is in play, only those that concern who may join."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.host.access import require_seat
from bot.host.actor import Actor, clean_name
from bot.host.games import Games
from bot.host.play import invitations, role_pings, terms
from bot.host.play.lobby import check_edit
from bot.host.play.lobby_start import set_start, start_if_full
from bot.host.play.seating import MOST_SEATS, require_lobby
from bot.host.times.durations import read_pace
from bot.host.times.moments import Start, read_start, start_to_type
from bot.model.errors import Refused
from bot.model.game import AnyGame, GameView
from bot.model.table_setup import Admission, Terms
from bot.words.durations import in_words
from render.language import ENGLISH, Language
from rules import VARIANTS
from rules.errors import quote
from rules.notation import tidy
from rules.phrases import _

LONGEST_TITLE = 60


@dataclass(frozen=True, slots=True)
class Details:
    title: str
    seats: int
    variant: str
    pace: int | None
    start: Start

    def terms_in(self, game: AnyGame) -> Terms:
        return Terms(self.variant, self.pace, self.start.at, game.setup.holidays)


def details_of(game: AnyGame) -> Details:
    start = Start(game.starts_at, game.setup.starts_when_full)
    return Details(game.setup.title, game.most_seats, game.variant, game.pace, start)


def details_to_type(game: AnyGame, zone: str) -> dict[str, str]:
    """By field, as `read_details` reads them."""
    now = details_of(game)
    typed = {"title": now.title, "seats": str(now.seats), "variant": now.variant}
    return typed | {"pace": in_words(now.pace), "start": start_to_type(now.start, zone)}


def read_details(
    game: AnyGame, typed: Mapping[str, str], zone: str, now: int, language: Language = ENGLISH
) -> tuple[Details, list[Refused]]:
    """A field that cannot be read stays as it is, so that one slip does not lose the others."""
    readers: dict[str, Callable[[str], Any]] = {
        "title": read_title,
        "seats": lambda text: _read_seats(game, text),
        "variant": _read_variant,
        "pace": lambda text: read_pace(text, language),
        "start": lambda text: read_start(text, zone, now, language),
    }
    before, changes, faults = details_to_type(game, zone), {}, []
    for field, read in readers.items():
        text = typed.get(field, before[field])
        if text in (before[field], language.say(before[field])) or (
            not text.strip() and field not in ("title", "start")
        ):
            continue
        try:
            if field not in ("title", "seats"):
                require_lobby(game)
            changes[field] = read(text)
        except Refused as fault:
            faults.append(fault)
    return replace(details_of(game), **changes), faults


def read_title(text: str) -> str:
    return clean_name(text, LONGEST_TITLE, otherwise="")


def _read_variant(text: str) -> str:
    if text not in VARIANTS:
        raise Refused(_("{text} is not a variant that I know.", text=quote(text)))
    return text


def _read_seats(game: AnyGame, text: str) -> int:
    digits = tidy(text).strip()
    if not (digits.isdecimal() and 1 <= int(digits) <= MOST_SEATS):
        raise Refused(
            _("{text} is not a number of seats. Give 1 to {most}.", text=quote(text), most=MOST_SEATS)
        )
    _require_room(game, int(digits))
    return int(digits)


def _require_room(game: AnyGame, seats: int) -> None:
    if seats < len(game.seats):
        raise Refused(
            _("{taken} seats are taken, so there cannot be fewer than that.", taken=len(game.seats))
        )


async def edit(games: Games, actor: Actor, game_id: int, details: Details) -> GameView:
    async with games.lock(game_id) as locked:
        game = locked.game
        check_edit(game, actor)
        _require_room(game, details.seats)
        if details.terms_in(game) != terms.terms_of(game):
            require_lobby(game)
        if details.title != game.setup.title:
            author = actor.user_id if details.title else None
            game.setup = replace(game.setup, title=details.title, titled_by=author)
        with terms.changing(locked, actor.user_id):
            game.most_seats, game.variant, game.pace = details.seats, details.variant, details.pace
            set_start(locked, details.start.at, when_full=details.start.when_full)
        start_if_full(locked, actor.user_id)
    return game.view()


async def drop_set_time(games: Games, actor: Actor, game_id: int) -> GameView:
    """So that the host can start sooner, with those who agree."""
    async with games.lock(game_id) as locked:
        check_edit(locked.game, actor)
        require_lobby(locked.game)
        with terms.changing(locked, actor.user_id):
            locked.game.starts_at = None
    return locked.game.view()


async def set_admission(games: Games, actor: Actor, game_id: int, *, to_all: bool) -> GameView:
    async with games.lock(game_id) as locked:
        check_edit(locked.game, actor)
        invitations.admit(locked, Admission.OPEN if to_all else Admission.INVITED)
    return locked.game.view()


async def set_late_joins(games: Games, actor: Actor, game_id: int, *, allowed: bool) -> GameView:
    async with games.lock(game_id) as locked:
        check_edit(locked.game, actor)
        locked.game.setup = replace(locked.game.setup, late_joins=allowed)
        locked.refresh_posts()
    return locked.game.view()


async def set_holidays(games: Games, actor: Actor, game_id: int, *, allowed: bool) -> GameView:
    async with games.lock(game_id) as locked:
        check_edit(locked.game, actor)
        require_lobby(locked.game)
        with terms.changing(locked, actor.user_id):
            locked.game.setup = replace(locked.game.setup, holidays=allowed)
        start_if_full(locked, actor.user_id)
    return locked.game.view()


async def call_role(games: Games, actor: Actor, game_id: int, role_id: int) -> GameView:
    async with games.lock(game_id) as locked:
        check_edit(locked.game, actor)
        await role_pings.call(locked, role_id)
    return locked.game.view()


async def accept_terms(games: Games, actor: Actor, game_id: int, edition: int) -> GameView:
    """Changes nothing if the terms have changed again since that `edition`."""
    async with games.lock(game_id) as locked:
        seat = require_seat(locked.game, actor)
        require_lobby(locked.game)
        if edition == locked.game.setup.edition:
            seat.terms = None
            locked.refresh_posts()
            start_if_full(locked, actor.user_id)
    return locked.game.view()
