"""The panel's buttons: tap a space, then tap a tile."""

from dataclasses import dataclass, field, replace
from math import ceil

from bot.chat.buttons import DANGER, GO, MAIN, MOST_ROWS, PLAIN, ROW, Button, Rows, in_rows, tap
from bot.chat.choices import drawn_on, spaces_of, tile_in_words
from bot.chat.emoji import TileEmoji
from bot.chat.text import lines
from bot.host.turns import Desk
from rules import Aim, Draw, Move, Shield, Space, Tile, Turn

SPECIAL = "special"
SPECIAL_HERE = "here"
"""The specials, reached from a space's dice, to which Back returns."""
HINT = "hint"

_ROOM = (MOST_ROWS - 1) * ROW


@dataclass(frozen=True, slots=True)
class View:
    """Where a player is in the panel's menus. It lives in the buttons' ids, and nowhere else."""

    menu: str = ""
    """Empty for the dice; else one of the names above, or a kind of move that the variant adds."""
    space: Space | None = None
    page: int = 0


@dataclass(slots=True)
class Offer:
    prompt: str
    choices: list[Button] = field(default_factory=list)
    menus: list[Button] = field(default_factory=list)
    labelled: list[Space] = field(default_factory=list)


class Keypad:
    def __init__(self, desk: Desk, turn: Turn, view: View, emoji: TileEmoji, wanted: Draw | None) -> None:
        """`wanted` is the move that a lesson asks for. The buttons that lead to it are green."""
        self.desk, self.turn, self.view, self.emoji, self.wanted = desk, turn, view, emoji, wanted
        self.legal = () if desk.seat.done else turn.legal_moves()
        self.may_end = turn.unfinished() is None
        self.offer = self._offer()

    def rows(self, tapped_row: int | None) -> Rows:
        """`tapped_row` counts up from the bottom of the panel that was tapped."""
        choices, menus = self.offer.choices, self.offer.menus
        if len(choices) + len(menus) > _ROOM:
            size = _ROOM - len(menus) - 1
            pages = ceil(len(choices) / size)
            page = self.view.page % pages
            choices = choices[page * size : (page + 1) * size]
            onward = self._to("page", replace(self.view, page=(page + 1) % pages))
            menus = [*menus, Button(f"More ({page + 1}/{pages})", onward)]
        below = in_rows(choices) + in_rows(menus)
        if len(below) >= MOST_ROWS:
            below = in_rows(choices + menus)
        # Discord keeps a chat's foot still, so a shorter panel could slide Done under the finger.
        if self.may_end and not self.desk.seat.done and tapped_row == len(below) < MOST_ROWS - 1:
            below.append([Button("Your turn may end", tap("none"), enabled=False)])
        return [self._fixed_row(), *below]

    def _fixed_row(self) -> list[Button]:
        view, done = self.view, self.desk.seat.done
        drawn = bool(self.turn.moves) and not done
        back = View(space=view.space) if view.menu == SPECIAL_HERE else View(view.menu * bool(view.space))
        return [
            Button("Back", self._to("back", back), enabled=bool(view.menu or view.space)),
            Button("Undo", self._id("undo"), enabled=drawn or done),
            Button("Reset", self._id("reset"), enabled=drawn),
            Button("Done", self._id("done"), GO if self.may_end else PLAIN, self.may_end and not done),
        ]

    def _offer(self) -> Offer:
        menu, space = self.view.menu, self.view.space
        if self.desk.seat.done:
            return Offer("", [Button("Check for the next round", tap("look", self.desk.game.id))])
        if menu == HINT:
            return Offer("", [Button("Draw this for me", self._id("take"), MAIN)])
        kind = SPECIAL if menu == SPECIAL_HERE else menu or "die"
        moves = [move for move in self.legal if move.kind == kind]
        if space is not None:
            return self._tiles(moves, space)
        if not menu:
            return self._first(moves)
        if menu == SPECIAL:
            prompt = "**Tap a space for a special.** You have one a round, and three a game."
            return Offer(prompt, self._spaces(moves), labelled=spaces_of(moves))
        # Each of a variant's own moves takes a single tap.
        title = self.turn.variant.extra_moves.get(menu, "Choose")
        what = "a space" if spaces_of(moves) else "the special to give up"
        costs = (f"It {cost}." for cost in self._costs(moves))
        buttons = [self._move(move, named=True) for move in sorted(moves, key=str)]
        return Offer(lines(f"**{title}: tap {what}.**", *costs), buttons, labelled=spaces_of(moves))

    def _first(self, dice: list[Move]) -> Offer:
        kinds = {move.kind for move in self.legal}
        titles = {SPECIAL: "Use a special", **self.turn.variant.extra_moves}
        lit = self.wanted and self.wanted.kind
        menus = [
            Button(title, self._to("menu", View(kind)), GO if kind == lit else PLAIN)
            for kind, title in titles.items()
            if kind in kinds
        ]
        if self.desk.game.hints and self.legal:
            menus.append(Button("Hint", self._id("hint")))
        if aims := [move for move in self.legal if isinstance(move, Aim)]:
            outcomes = (
                f"- {aim.direction.word.title()} {self.turn.variant.cost(self.turn, aim)}" for aim in aims
            )
            return Offer(lines("**Tap a direction.**", *outcomes), [*map(self._move, aims)], menus)
        if not self.may_end:
            prompt = "**Tap a space.**" if dice else ""
        elif dice:
            prompt = "**Press Done**, or tap a space to draw more."
        else:
            prompt = "**Press Done** to end your turn." + " No die that is left fits." * bool(self.turn.dice)
        if self._costs(dice):
            prompt += " A red one erases what is there."
        return Offer(prompt, self._spaces(dice), menus, spaces_of(dice))

    def _tiles(self, moves: list[Move], space: Space) -> Offer:
        there = drawn_on(self.turn, moves, space)
        what = "special" if self.view.menu else "tile"
        costs = "".join(f" It {cost}." for cost in self._costs([*there]))
        offer = Offer(f"**Tap a {what} for {space}.**{costs}", [*map(self._move, there)])
        if not self.view.menu and drawn_on(self.turn, (m for m in self.legal if m.kind == SPECIAL), space):
            offer.menus = [Button("Specials", self._to("menu", View(SPECIAL_HERE, space)))]
        return offer

    def _spaces(self, moves: list[Move]) -> list[Button]:
        buttons = []
        for space in spaces_of(moves):
            style = DANGER if self.turn.board.tiles[space] else MAIN
            if self.wanted:
                style = GO if self.wanted.space == space and self.wanted in moves else PLAIN
            buttons.append(Button(str(space), self._to("space", View(self.view.menu, space)), style))
        return buttons

    def _move(self, move: Move, *, named: bool = False) -> Button:
        id = self._id("move", move)
        if isinstance(move, Aim):
            return Button(move.direction.word.title(), id, MAIN)
        if isinstance(move, Shield):
            return self._tile(move.special, id)
        assert isinstance(move, Draw)
        if named:
            return Button(str(move.space), id, MAIN)
        style = GO if move == self.wanted else DANGER if self._costs([move]) else PLAIN
        return replace(self._tile(move.tile, id), style=style)

    def _tile(self, tile: Tile, id: str) -> Button:
        if tile in self.emoji and not self.desk.person.text_boards:
            return Button(None, id, emoji=self.emoji[tile])
        return Button(tile_in_words(tile, brief=True), id)

    def _costs(self, moves: list[Move]) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.turn.variant.cost(self.turn, move) for move in moves))))

    def _id(self, verb: str, *more: object) -> str:
        return tap(verb, self.desk.game.id, *self.desk.stamp, *more)

    def _to(self, verb: str, view: View) -> str:
        """Several verbs open a view, because no two buttons of a message may share an id."""
        return self._id(verb, view.menu, view.space, view.page)
