"""The panel's buttons: tap a space, then tap a tile."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import ceil

from bot.chat.buttons import DANGER, GO, MAIN, MOST_ROWS, PLAIN, ROW, Button, Rows, in_rows, tap
from bot.chat.choices import drawn_on, is_die, spaces_of, tile_in_words
from bot.chat.emoji import TileEmoji
from bot.chat.text import bold, spaced
from bot.host.play.turns import PlayerView
from rules import Draw, Side, Space, Tile, Turn
from rules.menu import Group, Option, menu
from rules.moves import Choice
from rules.phrases import Phrase, _, joined
from rules.tiles import DIE, SIDE_TITLES, SPECIAL

SPECIAL_HERE = "here"
"""The specials, reached from a space's dice, to which Back returns."""
HINT = "hint"

_ROOM = (MOST_ROWS - 1) * ROW


@dataclass(frozen=True, slots=True)
class PanelState:
    """Where a player is in the panel's menus. It lives in the buttons' ids, and nowhere else."""

    menu: str = ""
    """Empty for the dice; else one of the names above, or a kind of move."""
    space: Space | None = None
    page: int = 0


@dataclass(slots=True)
class Offer:
    prompt: str
    choices: list[Button] = field(default_factory=list)
    menus: list[Button] = field(default_factory=list)
    labelled: list[Space] = field(default_factory=list)


class Keypad:
    def __init__(
        self, player: PlayerView, turn: Turn, state: PanelState, emoji: TileEmoji, wanted: Draw | None
    ) -> None:
        """`wanted` is the move that a lesson asks for. The buttons that lead to it are green."""
        self.player, self.turn, self.state, self.emoji, self.wanted = player, turn, state, emoji, wanted
        self.groups = {} if player.seat.done else menu(turn)
        self.may_end = turn.unfinished() is None
        self.offer = self._offer()

    def rows(self, tapped_row: int | None) -> Rows:
        """`tapped_row` counts up from the bottom of the panel that was tapped."""
        choices, menus = self.offer.choices, self.offer.menus
        if len(choices) + len(menus) > _ROOM:
            size = _ROOM - len(menus) - 1
            pages = ceil(len(choices) / size)
            page = self.state.page % pages
            choices = choices[page * size : (page + 1) * size]
            onward = self._to("page", replace(self.state, page=(page + 1) % pages))
            menus = [*menus, Button(_("More ({page}/{pages})", page=page + 1, pages=pages), onward)]
        below = in_rows(choices) + in_rows(menus)
        if len(below) >= MOST_ROWS:
            below = in_rows(choices + menus)
        # Discord keeps a chat's foot still, so a shorter panel could slide Done under the finger.
        if self.may_end and not self.player.seat.done and tapped_row == len(below) < MOST_ROWS - 1:
            below.append([Button(_("Your turn may end"), tap("none"), enabled=False)])
        return [self._fixed_row(), *below]

    def _fixed_row(self) -> list[Button]:
        state, done = self.state, self.player.seat.done
        drawn = bool(self.turn.moves) and not done
        back = (
            PanelState(space=state.space)
            if state.menu == SPECIAL_HERE
            else PanelState(state.menu if state.space else "")
        )
        return [
            Button(_("Back"), self._to("back", back), enabled=bool(state.menu or state.space)),
            Button(_("Undo"), self._id("undo"), enabled=drawn or done),
            Button(_("Reset"), self._id("reset"), enabled=drawn),
            Button(_("Done"), self._id("done"), GO if self.may_end else PLAIN, self.may_end and not done),
        ]

    def _offer(self) -> Offer:
        name, space = self.state.menu, self.state.space
        if self.player.seat.done:
            return Offer("", [Button(_("Check for the next round"), tap("look", self.player.game.id))])
        if name == HINT:
            return Offer("", [Button(_("Draw this for me"), self._id("take"), MAIN)])
        group = self.groups.get(SPECIAL if name == SPECIAL_HERE else name or DIE)
        if group and space is not None:
            return self._tiles(group, space)
        if not name or not group:
            return self._first()
        prompt = bold(group.prompt)
        if group.kind == SPECIAL:
            prompt = joined(" ", (prompt, _("You have one a round, and three a game.")))
        if group.by_space:
            return Offer(prompt, self._spaces(group), labelled=spaces_of(group.options))
        buttons = [
            self._move(option, by_space=False) for option in sorted(group.options, key=lambda o: str(o.move))
        ]
        return Offer(
            joined("\n", (prompt, *_warnings(group.options))), buttons, labelled=spaces_of(group.options)
        )

    def _first(self) -> Offer:
        groups, dice = [group for group in self.groups.values() if group.options], self.groups[DIE]
        lit = self.wanted and self.wanted.kind
        menus = [
            Button(group.title, self._to("menu", PanelState(group.kind)), GO if group.kind == lit else PLAIN)
            for group in groups
            if group.title
        ]
        if self.player.game.hints and groups:
            menus.append(Button(_("Hint"), self._id("hint")))
        if first := next((group for group in groups if not group.title and group is not dice), None):
            outcomes = (spaced("-", warning) for warning in _warnings(first.options))
            buttons = [self._move(option, by_space=False) for option in first.options]
            return Offer(
                joined("\n", (bold(first.prompt), *outcomes)), buttons, menus, spaces_of(first.options)
            )
        said: list[str] = []
        if not self.may_end:
            said += [bold(dice.prompt)] if dice.options else []
        elif dice.options:
            said.append(_("**Press Done**, or tap a space to draw more."))
        else:
            said.append(_("**Press Done** to end your turn."))
            if self.turn.dice and not any(is_die(option) for group in groups for option in group.options):
                said.append(_("No die that is left fits."))
        if any(option.erases for option in dice.options):
            said.append(_("A red one erases what is there."))
        return Offer(joined(" ", said), self._spaces(dice), menus, spaces_of(dice.options))

    def _tiles(self, group: Group, space: Space) -> Offer:
        there = drawn_on(group.options, space)
        if group.kind == SPECIAL:
            prompt = _("**Tap a special for {space}.**", space=space)
        else:
            prompt = _("**Tap a tile for {space}.**", space=space)
        offer = Offer(joined(" ", (prompt, *_warnings(there))), [self._move(o, by_space=True) for o in there])
        if not self.state.menu and space in spaces_of(self.groups[SPECIAL].options):
            offer.menus = [Button(_("Specials"), self._to("menu", PanelState(SPECIAL_HERE, space)))]
        return offer

    def _spaces(self, group: Group) -> list[Button]:
        erasing = spaces_of(option for option in group.options if option.erases)
        buttons = []
        for space in spaces_of(group.options):
            style = DANGER if space in erasing else MAIN
            if self.wanted:
                leads_there = self.wanted.space == space and any(o.move == self.wanted for o in group.options)
                style = GO if leads_there else PLAIN
            buttons.append(Button(str(space), self._to("space", PanelState(self.state.menu, space)), style))
        return buttons

    def _move(self, option: Option, *, by_space: bool) -> Button:
        move = option.move
        id = self._id("move", move)
        if isinstance(move, Choice):
            picked = move.picked
            return (
                Button(SIDE_TITLES[picked], id, MAIN) if isinstance(picked, Side) else self._tile(picked, id)
            )
        assert isinstance(move, Draw)
        if not by_space:
            return Button(str(move.space), id, MAIN)
        style = GO if move == self.wanted else DANGER if option.erases else PLAIN
        return replace(self._tile(move.tile, id), style=style)

    def _tile(self, tile: Tile, id: str) -> Button:
        if tile in self.emoji and not self.player.text_boards:
            return Button(None, id, emoji=self.emoji[tile])
        return Button(tile_in_words(tile, brief=True), id)

    def _id(self, verb: str, *more: object) -> str:
        return tap(verb, self.player.game.id, *self.player.stamp, *more)

    def _to(self, verb: str, state: PanelState) -> str:
        """Several verbs open a menu, because no two buttons of a message may share an id."""
        return self._id(verb, state.menu, state.space, state.page)


def _warnings(options: Iterable[Option]) -> list[Phrase]:
    return list(
        dict.fromkeys(filter(None, (effect.warning() for option in options for effect in option.effects)))
    )
