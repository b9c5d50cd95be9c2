"""The panel's buttons: pick a space, then pick a tile."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil

from discord import ButtonStyle

from bot.chat.buttons import DANGER, GO, MAIN, MOST_ROWS, PLAIN, ROW, Button, Rows, in_rows, read_tap, tap
from bot.chat.panel.choices import is_die, snuggest_first, tile_in_words
from bot.chat.panel.emoji import TileEmoji
from bot.chat.panel.space_grid import Place, grid_of
from bot.chat.text import bold, lines, small, spaced
from bot.host.play.turns import PlayerView
from render.choice_cards import ACROSS
from rules import Draw, Move, Side, Space, Tile, Turn
from rules.board import COLUMNS
from rules.menu import Group, Option, menu
from rules.moves import Choice, Moves
from rules.phrases import Phrase, _, _n, all_of, commas
from rules.tiles import DIE, FACES, SIDE_TITLES, SPECIAL

SPECIAL_HERE = "here"
"""The specials, reached from a space's dice, to which Back returns."""
HINT, LIFT = "hint", "lift"
_FOLDING = (HINT, LIFT, SPECIAL)
"""The buttons that move to the Menu when the spaces need their room, in the order in which they go."""

_FREE_ROWS = MOST_ROWS - 1
_MOST_CARDS = 2 * ACROSS
"""Tiles on one page. With more, a chat would shrink the board above them."""
_TILES_A_ROW = 4
"""A phone would wrap five buttons that each have an emoji and a number."""
_MOST_SHORTCUTS = 2 * ROW
"""Spaces that keep a button of their own above the two rows of columns."""
_MOST_NAMED = 4
_ROW_WIDTH = 39
"""About what a phone shows in one line: letters, and five for each button's own edges."""


@dataclass(frozen=True, slots=True)
class PanelState:
    """Where a player is in the panel's menus. It lives in the buttons' ids, and nowhere else."""

    menu: str = ""
    """Empty for the dice; else one of the names above, or a kind of move."""
    space: Space | None = None
    page: int = 0
    """Of a space's tiles."""
    column: int | None = None
    """The one picked, where more spaces fit than there are buttons."""
    after_done: bool = field(default=False, compare=False)
    """True for the answer to Done, which offers the next game even if a new round has opened."""


@dataclass(slots=True)
class Offer:
    prompt: str
    rows: Rows
    labelled: dict[Space, set[Tile]] = field(default_factory=dict)
    """The spaces to name in the picture, each with the dice that fit it."""
    choices: Moves = ()
    """The moves to show large, in the order of their buttons."""
    first_number: int = 1
    folded: list[Button] = field(default_factory=list)
    """Buttons that the spaces left no room for. The menu has them."""


class Keypad:
    def __init__(
        self, player: PlayerView, turn: Turn, state: PanelState, emoji: TileEmoji, wanted: Moves = ()
    ) -> None:
        """Lays out a panel's buttons. Those that lead to `wanted`, a lesson's next moves, are green."""
        self.player, self.turn, self.state, self.emoji = player, turn, state, emoji
        self.wanted = wanted[0] if len(wanted) == 1 else None
        self.groups = _menu(turn)
        self._stamp = ":".join(map(str, (player.game.id, *player.stamp)))
        self.may_end = turn.unfinished() is None and not wanted
        if len(wanted) > 1:
            drawing = self._id("move", ", ".join(map(str, wanted)))
            self.offer = Offer("", [[Button(_("Draw them for me"), drawing, GO)]])
        else:
            self.offer = self._offer()

    def rows(self) -> Rows:
        """All rows, the fixed one last. A chat keeps its foot still, so Done never slides under a finger."""
        state, drawn = self.state, bool(self.turn.moves)
        if state.menu == SPECIAL_HERE:
            back = PanelState(space=state.space)
        else:
            back = PanelState(state.menu if state.space or state.column is not None else "")
        fixed = [
            menu_button(self.player) if state == PanelState() else Button(_("Back"), self._to("back", back)),
            Button(_("Undo"), self._id("undo"), enabled=drawn),
            Button(_("Reset"), self._id("reset"), enabled=drawn),
            Button(_("Done"), self._id("done"), GO if self.may_end else PLAIN, self.may_end),
        ]
        return [*filter(None, self.offer.rows), fixed]

    def _offer(self) -> Offer:
        name, space = self.state.menu, self.state.space
        if name == HINT:
            return Offer("", [[Button(_("Draw this for me"), self._id("take"), MAIN)]])
        if name == LIFT and (drawn := self._liftable()):
            buttons = [Button(str(there), self._id("lift", there), MAIN) for there in drawn]
            prompt = lines(bold(_("Pick a tile to lift.")), small(_("The others stay where they still fit.")))
            return Offer(prompt, in_rows(buttons[: _FREE_ROWS * ROW]), {there: set() for there in drawn})
        group = self.groups.get(SPECIAL if name == SPECIAL_HERE else name or DIE)
        if group and space is not None and (there := snuggest_first(group.on(space))):
            prompt = _("Pick a tile for {space}.", space=space)
            if group.kind == SPECIAL:
                prompt = _("Pick a special for {space}.", space=space)
            return self._tiles(prompt, there)
        if not group or not group.moves or not (name or self.state.column is not None):
            self.state = PanelState()
            return self._first()
        if group.spaces:
            return self._spaces(group, bold(group.prompt))
        return self._tiles(group.prompt, sorted(group.options, key=lambda option: str(option.move)))

    def _liftable(self) -> list[Space]:
        """The spaces drawn on in this turn. A lesson takes its moves in order, so it has only Undo."""
        drawn = {move.space for move in self.turn.moves if isinstance(move, Draw)}
        return [] if self.player.game.traits.guided else sorted(drawn)

    def _first(self) -> Offer:
        groups, dice = [group for group in self.groups.values() if group.moves], self.groups[DIE]

        def style(group: Group) -> ButtonStyle:
            if self.wanted:
                return GO if group.kind == self.wanted.kind else PLAIN
            return MAIN if not dice.moves and _are_dice(group) else PLAIN

        menus = {
            group.kind: Button(group.title, self._to("menu", PanelState(group.kind)), style(group))
            for group in groups
            if group.title
        }
        if len(self._liftable()) > 1:
            menus[LIFT] = Button(_("Lift"), self._to("menu", PanelState(LIFT)))
        if self.player.game.options.hints:
            menus[HINT] = Button(_("Hint"), self._id("hint"))
        if first := next((group for group in groups if not group.title and group is not dice), None):
            buttons = [self._move(option) for option in first.options]
            outcomes = (small(warning) for option in first.options for warning in _warnings(option))
            return Offer(lines(bold(first.prompt), *outcomes), [*in_rows(buttons), [*menus.values()]])
        offer = self._spaces(dice, self._what_next(groups), menus)
        if not self.player.game.traits.guided:
            offer.prompt = lines(offer.prompt, small(self._missing_buttons(offer.folded)))
        return offer

    def _missing_buttons(self, folded: list[Button]) -> str:
        """Says which buttons have moved to the Menu, and why there is no Special."""
        turn, why = self.turn, None
        if not self.groups[SPECIAL].moves:
            why = _("No special fits.") if turn.specials else _("No specials left.")
            why = _("This round's special is spent.") if turn.special_used else why
        moved = _("Under Menu: {buttons}.", buttons=commas(button.label for button in folded))
        return spaced(why, moved if folded else None)

    def _what_next(self, groups: Sequence[Group]) -> str:
        dice = self.groups[DIE]
        if not self.may_end:
            return self.turn.variant.reminder(self.turn) or (bold(dice.prompt) if dice.moves else "")
        fitting = _faces(move for group in groups for move in group.moves) if self.turn.dice else ()
        if optional := [die.name for die in self.turn.dice if die in fitting]:
            return _n(
                "**Press Done** to leave a die unused: {dice}.",
                "**Press Done** to leave {count} dice unused: {dice}.",
                len(optional),
                dice=all_of(optional),
            )
        return spaced(
            _("**Press Done** to end your turn."), _("No die that is left fits.") if self.turn.dice else None
        )

    def _spaces(self, group: Group, prompt: str, menus: dict[str, Button] | None = None) -> Offer:
        menus, column = menus or {}, self.state.column
        turn, fits = self.turn, defaultdict[Space, list[Draw]](list)
        for move in group.moves:
            if isinstance(move, Draw) and (column is None or column == move.space.column):
                fits[move.space].append(move)
        labelled = {space: _faces(there).intersection(turn.dice) for space, there in fits.items()}
        # Only a space that holds something can lose it, and effects are slow to work out.
        erasing = [s for s in sorted(fits) if turn.board.tiles[s] and any(o.erases for o in group.on(s))]
        buttons = {space: self._space(group, there, space in erasing) for space, there in fits.items()}
        if erasing:
            named = _("Drawing on {spaces} erases what is there.", spaces=all_of(erasing))
            prompt = spaced(prompt, named if len(erasing) <= _MOST_NAMED else _("Red spaces erase a tile."))

        room = _FREE_ROWS * ROW - len({*menus} - {*_FOLDING})
        last: list[Button] = []
        if len(fits) > room:
            near = [space for space in sorted(fits) if any(Option(turn, m).carries_on for m in fits[space])]
            near = [] if menus or self.wanted else near[:_MOST_SHORTCUTS]
            how = (
                _("For any other, first pick its letter.")
                if near
                else _("First its letter, then its number.")
            )
            prompt = lines(prompt, small(how))
            rows = in_rows([buttons[space] for space in near]) + in_rows(self._columns(buttons, near))
            if group.title and _are_dice(group):  # Names on every space would only hide the board.
                labelled = {space: labelled[space] for space in near}
        elif column is not None:
            rows = in_rows([buttons[space] for space in sorted(buttons)])
        else:
            grid = grid_of(_offers(self.turn) if group.kind == DIE else [fits])
            grid = grid if len(grid[-1]) <= room - (_FREE_ROWS - 1) * ROW else grid_of([fits])
            *rows, last = _with_greyed(grid, buttons)
        folded = [menus.pop(name) for name in _FOLDING if name in menus and _crowded(last, menus)]
        rows.append([*last, *menus.values()])
        if self.wanted:  # A lesson's words need the room.
            rows = [row for row in rows if any(button.style == GO for button in row)] or rows
        return Offer(prompt, rows, labelled, folded=folded)

    def _space(self, group: Group, there: list[Draw], erases: bool) -> Button:
        space, style = there[0].space, DANGER if erases else MAIN
        if self.wanted:
            style = GO if self.wanted in there else PLAIN
        if not group.by_space:
            return Button(str(space), self._id("move", there[0]), style)
        return Button(str(space), self._to("space", PanelState(self.state.menu, space)), style)

    def _columns(self, spaces: dict[Space, Button], offered: Collection[Space]) -> list[Button]:
        """A button for each column. One with a single space is offered as that space, if none is yet."""
        buttons = []
        for column, letter in enumerate(COLUMNS):
            found = {space: button for space, button in spaces.items() if space.column == column}
            style = PLAIN if self.wanted or offered else MAIN
            style = GO if any(button.style == GO for button in found.values()) else style
            whole = Button(letter, self._id("column", self.state.menu, letter), style, bool(found))
            alone = len(found) == 1 and found.keys().isdisjoint(offered)
            buttons.append(next(iter(found.values())) if alone else whole)
        return buttons

    def _tiles(self, prompt: str, options: Sequence[Option]) -> Offer:
        state, more = self.state, []
        size = _MOST_CARDS
        pages = ceil(len(options) / size)
        start = state.page % pages * size
        if pages > 1:
            label = _("Other tiles ({page}/{pages})", page=state.page % pages + 1, pages=pages)
            more.append(Button(label, self._to("page", replace(state, page=(state.page + 1) % pages))))
        if not state.menu and state.space in self.groups[SPECIAL].spaces:
            more.append(Button(_("Specials"), self._to("menu", PanelState(SPECIAL_HERE, state.space))))
        for group in self.groups.values() if not state.menu else ():
            others = group.title and group.by_space and group.kind != SPECIAL
            if others and state.space in group.spaces:
                more.append(Button(group.title, self._to("menu", PanelState(group.kind, state.space))))

        numbered = dict(enumerate(options[start : start + size], start + 1))
        buttons = [self._move(option, number) for number, option in numbered.items()]
        rows = [buttons[at : at + _TILES_A_ROW] for at in range(0, len(buttons), _TILES_A_ROW)]
        if len(rows[-1]) + len(more) < _TILES_A_ROW:
            rows[-1] += more
        else:
            rows.append(more)
        choices = tuple(option.move for option in numbered.values())
        return Offer(lines(bold(prompt), *_numbered_warnings(numbered)), rows, {}, choices, start + 1)

    def _move(self, option: Option, number: int = 0) -> Button:
        move = option.move
        id, picked = self._id("move", move), _picked(move)
        if isinstance(picked, Side):
            style = MAIN if not self.wanted else GO if move == self.wanted else PLAIN
            return Button(SIDE_TITLES[picked], id, style)
        style = GO if move == self.wanted else DANGER if option.erases else PLAIN
        if picked in self.emoji and not self.player.text_boards:
            return Button(str(number), id, style, emoji=self.emoji[picked])
        return Button(spaced(number, tile_in_words(picked, brief=True)), id, style)

    def _id(self, verb: str, *more: object) -> str:
        return tap(verb, self._stamp, *more)

    def _to(self, verb: str, state: PanelState) -> str:
        """The id that opens a state. Several verbs do, since no two buttons of a message may share one."""
        return self._id(verb, state.menu, state.space, state.page)


def add_link(rows: Rows, button: Button) -> None:
    """Puts a link on a panel: beside other menus, or on a row of its own, or else after Done."""
    above = rows[-2] if len(rows) > 1 else []
    if above and all(read_tap(each.id)[0] in ("menu", "hint") for each in above) and _fit([*above, button]):
        above.append(button)
    elif len(rows) < MOST_ROWS:
        rows.insert(0, [button])
    else:
        next((row for row in rows[-2::-1] if _fit([*row, button])), rows[-1]).append(button)


def _fit(row: list[Button]) -> bool:
    """Whether a phone shows these buttons on one line."""
    width = sum(len(button.label or "") + (8 if button.emoji else 5) for button in row)
    return len(row) <= ROW and width <= _ROW_WIDTH


def menu_button(player: PlayerView) -> Button:
    return Button(_("Menu"), tap("score", player.game.id))


def _are_dice(group: Group) -> bool:
    return is_die(Option(group.turn, group.moves[0]))


def _faces(moves: Iterable[Move]) -> set[Tile]:
    return {FACES[move.tile].tile for move in moves if isinstance(move, Draw)}


def _picked(move: Move) -> Side | Tile:
    assert isinstance(move, Draw | Choice)
    return move.tile if isinstance(move, Draw) else move.picked


_menu = lru_cache(maxsize=192)(menu)  # A tap on a space shows the same turn again.


@lru_cache(maxsize=768)
def _offers(turn: Turn) -> tuple[frozenset[Space], ...]:
    """Where dice fitted at the start of the turn, and after each of its moves."""
    earlier = _offers(turn.rewound(len(turn.moves) - 1)) if turn.moves else ()
    return *earlier, _menu(turn)[DIE].spaces


def _with_greyed(grid: list[list[Place]], buttons: dict[Space, Button]) -> Rows:
    """Turns a grid into buttons. A greyed place shows a dot if its space is offered somewhere else."""
    return [
        [
            Button("·" if space in buttons else str(space), tap("none", row, at), enabled=False)
            if greyed
            else buttons[space]
            for at, (space, greyed) in enumerate(places)
        ]
        for row, places in enumerate(grid)
    ]


def _crowded(spaces: Collection[Button], menus: dict[str, Button]) -> bool:
    row = [*spaces, *menus.values()]
    return not _fit(row) if spaces else len(row) > ROW


def _warnings(option: Option) -> list[Phrase]:
    return [*filter(None, (effect.warning() for effect in option.effects))]


def _numbered_warnings(options: dict[int, Option]) -> list[str]:
    """Lists each warning once, with the numbers of its choices, unless it is about all of them."""
    numbers: dict[Phrase, list[int]] = {}
    for number, option in options.items():
        for warning in _warnings(option):
            numbers.setdefault(warning, []).append(number)
    return [
        warning
        if len(about) == len(options)
        else small(_("{numbers}: {warning}", numbers=commas(about), warning=warning))
        for warning, about in numbers.items()
    ]
