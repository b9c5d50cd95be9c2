"""Answering one request from a page whose key is good, through the same calls to `host` as the panel's."""

from bot.host.board_keys import Key
from bot.host.play import next_game, turns
from bot.host.play.turns import Action, PlayerView, Stamp
from bot.host.replay import board_of, variant_of
from bot.model.errors import Advice, Refused
from bot.web.boards import Sprites, board_view, setup
from bot.web.offers import Json
from bot.web.requests import Act, Look, PageRequest, Rival
from bot.web.screen import hint_view, screen
from bot.web.services import WebServices
from rules import Draw, Longest, RulesError, Space
from rules.notation import read_space
from rules.phrases import _, all_of
from rules.tiles import SPECIALS

_PLAIN_ACTIONS: dict[str, Action] = {"undo": turns.undo, "done": turns.finish, "take": turns.take_hint}


class Visit:
    def __init__(self, services: WebServices, key: Key) -> None:
        self._services, self._key, self._actor = services, key, key.actor
        self.games, self.language = services.games.afresh(), services.language_named(key.language)

    async def look(self, request: Look) -> Json:
        open_board = turns.look if request.present else turns.peek
        return await self._screen(request, await open_board(self.games, self._actor, request.game))

    async def act(self, request: Act) -> Json:
        """Changes the draft. If that is refused, the answer is the board as it is, and why."""
        stamp = Stamp(request.round, request.revision)
        try:
            if request.action == "hint":
                return await self._hint(request, stamp)
            player = await turns.act(self.games, self._actor, request.game, stamp, _action(request))
        except Refused as refusal:
            player = await turns.look(self.games, self._actor, request.game)
            stale = player.stamp.round == stamp.round and player.stamp != stamp
            why = _("Your board was changed elsewhere, so that did nothing.") if stale else refusal.reason
            if refusal.advice == Advice.LEAVE:
                why = _("You can leave a game only from Discord.")
            return await self._screen(request, player) | {"refusal": self.language.say(why)}
        return await self._screen(request, player) | {"note": self.language.say(_note(request, player))}

    async def rival(self, request: Rival) -> Json:
        """Any seat's board as the last closed round left it."""
        game = (await turns.peek(self.games, self._actor, request.game)).game
        if not (seat := game.seat_numbered(request.seat)):
            raise Refused(_("That seat is no longer in the game."))
        sprites, round = Sprites(request.sprites), len(seat.turns)
        board = board_of(game, seat)
        when = _("after round {round}", round=round) if round else _("before the first round")
        return {
            "board": board_view(variant_of(game), Longest(game.longest), board, self.language, sprites),
            "round": round,
            "when": self.language.say(when),
            "specials": [[str(face), face in board.specials] for face in SPECIALS],
            "sprites": sprites.to_send,
        }

    async def _hint(self, request: Act, stamp: Stamp) -> Json:
        services = self._services
        with services.spending_a_hint(self._actor.user_id):
            player = await turns.hint(self.games, services.thinker(), self._actor, request.game, stamp)
        answer = await self._screen(request, player)
        if not player.hint or not player.turn:
            return answer | {"note": self.language.say(turns.why_no_hint(player))}
        reason = services.hint_reason(player.turn, player.hint, Longest(player.game.longest))
        return answer | {"hint": hint_view(player, reason, self.language)}

    async def _screen(self, request: PageRequest, player: PlayerView) -> Json:
        game, key, sprites = player.game, self._key, Sprites(request.sprites)
        if not game.round:
            raise Refused(_("Game {game} has not started, so it has no boards.", game=game.id))
        answer = screen(player, self.language, sprites)
        answer |= {"sprites": sprites.to_send, "now": self.games.now()}
        if request.variant != game.variant:
            answer["setup"] = setup(variant_of(game), self.language)
        if player.seat.done or not player.turn or not (player.turn.moves or game.traits.guided):
            waiting = await next_game.waiting_for(self.games, self._actor, besides=game)
            answer["next"] = waiting[0].id if waiting else None
        if not player.turn:
            answer["discord"] = f"https://discord.com/channels/{key.guild_id or '@me'}/{key.channel_id}"
        return answer


def _action(request: Act) -> Action:
    if request.action == "draw":
        return turns.draw(turns.read(request.moves))
    if request.action == "lift":
        return turns.lift(_space(request.space), turns.read(request.moves) if request.moves else ())
    return _PLAIN_ACTIONS[request.action]


def _space(name: str) -> Space:
    try:
        return read_space(name)
    except RulesError as error:
        raise Refused(error.phrase) from None


def _note(request: Act, player: PlayerView) -> str:
    """Says what came off the board, leaving out a tile that the player lifted themselves."""
    gone = [
        move.in_words()
        for move in player.taken_back
        if not (isinstance(move, Draw) and str(move.space) == request.space)
    ]
    if not gone:
        return ""
    if request.action == "lift":
        return _("No longer legal, and so lifted too: {moves}.", moves=all_of(gone))
    return _("Taken back: {moves}.", moves=all_of(gone))
