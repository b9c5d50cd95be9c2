"""The base game, as a class. An expansion is a subclass that overrides only what it changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from rules.board import Board, Space
from rules.drawing import MOST_SPECIALS, check_empty, check_fit, check_special, placements
from rules.effects import Effect, Erases, SpendsSpecial
from rules.errors import IllegalMove, Malformed, quote
from rules.lesson import TUTORIAL, Lesson
from rules.moves import CHOICES, Choice, Draw, Move, Roll
from rules.notation import read_tile
from rules.phrases import Phrase, _, commas, joined
from rules.tiles import BASE_TILES, FACES, ROUTE_DIE, STATION_DIE, Face, Side, SideKind, Tile, add_tiles
from rules.turn import Turn


@dataclass(frozen=True, slots=True)
class Award:
    """Points that an expansion gives for some spaces, or for one side of one space."""

    name: str
    points: int
    spaces: tuple[Space, ...]
    side: Side | None = None


@dataclass(frozen=True, slots=True)
class Contrast:
    """How the opening choices of a better and a worse turn differ, for a review to say."""

    spaces: tuple[Space, ...]
    words: Callable[[Phrase], Phrase]
    """Makes the sentence, given the name of the turn that it is about."""
    about_the_worse: bool = False


class Variant:
    name: ClassVar[str] = "base"
    title: ClassVar[str] = _("Base game")
    rounds: ClassVar[int] = 7
    dice: ClassVar[tuple[tuple[Tile, ...], ...]] = (ROUTE_DIE, ROUTE_DIE, ROUTE_DIE, STATION_DIE)
    dice_in_words: ClassVar[str] = _("three route dice and one station or overpass")
    award_name: ClassVar[str] = ""
    award_word: ClassVar[str] = ""
    """What the expansion's points are called: in the score table, and inside a sentence."""
    extra_moves: ClassVar[dict[str, str]] = {}
    """The kinds of optional move that the expansion adds, each with a name for its button."""
    prompts: ClassVar[dict[str, str]] = {}
    """For each kind of move that it adds, what the panel tells the player to do."""
    side_kinds: ClassVar[tuple[SideKind, ...]] = ()
    faces: ClassVar[tuple[Face, ...]] = ()
    choices: ClassVar[tuple[type[Choice], ...]] = ()
    erases: ClassVar[bool] = False
    """Whether a tile of an earlier round can ever be lost."""
    lesson: ClassVar[Lesson | None] = TUTORIAL
    other_dice: ClassVar[tuple[str, ...]] = ()
    """The odds of each die that is not drawn, in words."""
    examples: ClassVar[tuple[str, ...]] = ()
    """Its own moves in notation, for the help page."""

    summary: ClassVar[tuple[str, ...]] = (
        _(
            "Each round, one roll of four dice serves everyone. Draw all four if you can, in any order, "
            "turned or mirrored as you like."
        ),
        _(
            "A tile goes on an empty space, and must meet a route or an exit of its own kind. A highway "
            "never meets a railway: a station joins them, and an overpass lets them cross without joining."
        ),
        _("Specials are optional and come on top of the dice: one a round, three a game, each only once."),
        _("Exits: a network scores 4 for joining two exits and 4 for each one more, or 45 for all twelve."),
        _("Your longest highway and longest railway each score 1 a space. Stations do not break them."),
        _("Each of the nine central spaces that you draw on scores 1."),
        _("Each route end that meets neither a like route nor the rim is an error, and costs 1."),
        _("After 7 rounds the highest total wins. A tie goes to the fewest errors, and is otherwise shared."),
    )
    rulings: ClassVar[tuple[str, ...]] = (
        _(
            "A turn may end once no remaining die fits anywhere. You need not seek an order that fits all "
            "four, and are never made to use a special."
        ),
        _(
            "By default (classic) a longest route counts a space once. Under revisit it may pass a space "
            "again but never cross a border twice, and scores borders crossed plus one. A ring of four "
            "spaces scores 4 under classic and 5 under revisit."
        ),
    )

    def __init_subclass__(cls) -> None:
        """Keep an expansion from inheriting the base game's lesson, which would not suit its dice."""
        cls.lesson = vars(cls).get("lesson")

    def __repr__(self) -> str:
        return self.name.upper()

    def __reduce__(self) -> str:
        """Unpickle as the module's own instance."""
        return repr(self)

    # Dice and set-up

    def roll(self, source: Random) -> Roll:
        return Roll(tuple(map(source.choice, self.dice)))

    def read_roll(self, words: Sequence[str]) -> Roll:
        faces = tuple(read_tile(word).face for word in words[: len(self.dice)])
        left = list(self.dice)
        for face in faces:
            if die := next((die for die in left if face in die), None):
                left.remove(die)
        if left or len(words) != len(self.dice):
            raise self.not_a_roll(words)
        return Roll(faces)

    def not_a_roll(self, words: Sequence[str]) -> Malformed:
        text = quote(" ".join(words))
        return Malformed(
            _(
                "{text} is not a roll of the {variant} variant, which has {dice}.",
                text=text,
                variant=self.name,
                dice=self.dice_in_words,
            )
        )

    def new_board(self) -> Board:
        return Board()

    def open(self, turn: Turn) -> Turn:
        """Apply whatever happens to the board before its player moves."""
        return turn

    # Moves

    def legal_moves(self, turn: Turn) -> Iterator[Move]:
        return placements(turn.board, (*turn.dice, *turn.specials), self.free_spaces(turn.board))

    def openings(self, turn: Turn) -> tuple[Choice, ...]:
        """The legal moves that can only come first."""
        return ()

    def free_spaces(self, board: Board) -> list[Space]:
        return board.empty()

    def play(self, turn: Turn, move: Move) -> Turn:
        """Check a move, and give the turn with its board and dice changed."""
        self.check_in_game(move)
        assert isinstance(move, Draw), "An expansion plays its own choices."
        spent = self.spend(turn, move.tile, move)
        self.check_space(turn, move)
        check_fit(turn.board, move)
        return _changed(spent, spent.board.with_tile(move.space, move.tile, turn.round), spent.dice)

    def check_in_game(self, move: Move) -> None:
        """Refuse another expansion's move."""
        if isinstance(move, Draw) and (
            move.tile in BASE_TILES or any(move.tile.face in die for die in self.dice)
        ):
            return
        for owner in VARIANTS.values():
            if owner.adds(move) and not self.adds(move):
                raise IllegalMove(owner.missing(move))

    def adds(self, move: Move) -> bool:
        """Whether this expansion is the one that adds the move."""
        return FACES[move.tile] in self.faces if isinstance(move, Draw) else isinstance(move, self.choices)

    def missing(self, move: Move) -> Phrase:
        """Word the refusal of one of this expansion's moves in a game without it."""
        return _(
            "{move} is a move of the {variant} expansion, which this game does not use.",
            move=move,
            variant=self.title,
        )

    def spend(self, turn: Turn, tile: Tile, move: Move) -> Turn:
        """Use up a die or cross off a special."""
        if tile.is_special:
            check_special(turn.board, tile, move)
            if turn.special_used:
                raise IllegalMove(
                    _("{move} would be a second special this round: a round allows one.", move=move)
                )
            return _changed(turn, turn.board.crossing_off(tile), turn.dice)
        if tile.face not in turn.dice:
            raise _no_such_die(turn, tile, move)
        at = turn.dice.index(tile.face)
        return _changed(turn, turn.board, turn.dice[:at] + turn.dice[at + 1 :])

    def check_space(self, turn: Turn, move: Draw) -> None:
        check_empty(turn.board, move)

    def owed(self, turn: Turn) -> list[Tile]:
        """The dice left that must be drawn if they fit."""
        return [die for die in turn.dice if not FACES[die].optional]

    def unfinished(self, turn: Turn) -> str | None:
        needed = Variant.owed(self, turn)  # An expansion that owes more says so in its own words.
        if needed and (fit := next(placements(turn.board, needed, turn.board.empty()), None)):
            return _(
                "Every die that fits must be drawn, and the {tile} still fits, such as {move}",
                tile=fit.tile.name,
                move=fit,
            )
        return None

    def effects(self, turn: Turn, move: Move) -> tuple[Effect, ...]:
        """What a legal move would do, beyond drawing its own tile."""
        if not isinstance(move, Draw):
            return ()
        effects: list[Effect] = [Erases(there)] if (there := turn.board.tiles[move.space]) else []
        if move.tile.is_special:
            effects.append(SpendsSpecial(MOST_SPECIALS - len(turn.board.specials) - 1))
        return tuple(effects)

    # Words for a player in the middle of a turn

    def notes(self, turn: Turn) -> tuple[str, ...]:
        """What the expansion asks of the player now."""
        return ()

    def reminder(self, turn: Turn) -> str:
        """The notes, cut down to about one line for a panel."""
        return joined(" ", self.notes(turn))

    def cost(self, turn: Turn, move: Move) -> str:
        """A move's effects in a few words, leaving out the use of a special, which its tile shows."""
        return joined("; ", (e.label() for e in self.effects(turn, move) if not isinstance(e, SpendsSpecial)))

    def contrast(self, better: Turn, worse: Turn) -> Contrast | None:
        """Compare the `openings` that two turns chose from the same start. None if they came to the same."""
        return None

    def event_in_words(self, roll: Roll) -> str:
        return ""

    # Scoring

    def awards(self, board: Board) -> tuple[Award, ...]:
        """The expansion's points. A side that earns an award is no error."""
        return ()


def _changed(turn: Turn, board: Board, dice: tuple[Tile, ...]) -> Turn:
    """Copy a turn with a new board and dice. `dataclasses.replace` takes longer than checking a move."""
    return Turn(turn.variant, turn.round, turn.roll, turn.start, board, dice, turn.moves)


def _no_such_die(turn: Turn, tile: Tile, move: Move) -> IllegalMove:
    if tile.face in turn.roll.dice:
        fault = _(
            "{move} needs the {tile}, which is already drawn: each die is drawn once.",
            move=move,
            tile=tile.name,
        )
        rule = _("Each die is drawn once.")
    else:
        fault = _("{move} needs the {tile}, which was not rolled.", move=move, tile=tile.name)
        rule = _("Only the dice rolled are drawn.")
    left = (
        _("Still to draw: {dice}.", dice=commas(map(with_notation, turn.dice)))
        if turn.dice
        else _("No dice are left.")
    )
    return IllegalMove(joined(" ", (fault, left)), rule=rule)


def with_notation(tile: Tile) -> Phrase:
    return _("{name} ({notation})", name=tile.name, notation=tile)


BASE = Variant()
VARIANTS: dict[str, Variant] = {BASE.name: BASE}


def register(expansion: Variant) -> None:
    """Add an expansion to `VARIANTS`, and its tiles and moves to the notation."""
    VARIANTS[expansion.name] = expansion
    add_tiles(expansion.side_kinds, expansion.faces)
    CHOICES.update((choice.kind, choice) for choice in expansion.choices)
