"""Reads a record and checks it against the rules, line by line."""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from rules.bare import draw_bare, drawing_order, lay_bare
from rules.board import Board
from rules.errors import Malformed, RulesError, quote
from rules.game import Rounds
from rules.longest import Longest
from rules.moves import CHOICES, Draw, Moves
from rules.notation import read_moves, read_tile, side_signs, tidy, words_of
from rules.phrases import _, joined
from rules.record import Record
from rules.tiles import FACES
from rules.variant import BASE, VARIANTS

LARGEST_RECORD = 1_000_000
LONGEST_LINE = 10_000
MOST_SEATS = 99

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FENCE = re.compile(r"```(?!resign)[a-z]*$", re.IGNORECASE)
_LABEL = re.compile(r"(variant|longest|player|round|) ?([0-9]{1,4}|) ?[:=](.*)", re.IGNORECASE)


def read_record(data: str | bytes) -> Record:
    """Read a record from text or bytes. Raises Malformed or IllegalMove, naming the line at fault."""
    if len(data) > LARGEST_RECORD:
        raise Malformed(_("This is over 1 MB, far too large to be a record."))
    reader, titled = _Reader(), False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", decode(data)), 1):
        if len(raw) > LONGEST_LINE and not raw.lstrip().startswith("#"):
            with _on_line(number):
                raise Malformed(_("This line is over {most:,} characters long.", most=LONGEST_LINE))
        line = " ".join(tidy(raw).split())
        line = _FENCE.sub(" ", line).strip("` ")
        if line.startswith("#") or not words_of(line):
            continue
        if not reader.line and not titled and _is_title(line):
            titled = True
        else:
            reader.read(number, line, raw)
    return reader.finish()


def decode(data: str | bytes) -> str:
    """Turn a file's bytes into text: UTF-16 if it has a byte-order mark, else UTF-8, else Windows-1252."""
    if isinstance(data, str):
        return data
    from charset_normalizer import from_bytes  # 3 MB, which the running bot never needs.

    # The library favours the reading most like prose, which garbles names among notation. With a sample of
    # one character it has nothing to judge, and takes the first encoding in which all the bytes are valid.
    reading = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if reading is None:
        raise Malformed(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(reading)


def _like_a_move(line: str) -> bool:
    kinds = re.escape(side_signs())
    glued = rf"[a-g][1-7]([{kinds}._-]{{4}}|[{kinds}._-]*…|[{kinds}.]*\. )"
    return bool(re.match(rf"([a-z][0-9]{{1,2}}|[0-9][a-z])\b|{glued}|resign\.?$", line, re.IGNORECASE))


def _is_title(line: str) -> bool:
    """Whether a first line may be skipped as a title. A mistyped move or setting must not be."""
    if _LABEL.fullmatch(line) or _like_a_move(line):
        return False
    words = words_of(line.lower())
    if len(words) == 2 and words[1] in (*VARIANTS, *Longest) and (":" in line or words[0] == "longest"):
        return False
    with suppress(Malformed):
        if (found := re.match(r"(\w+) \w\b", line.lower())) and found[1] in CHOICES and read_moves(found[0]):
            return False
    for word in words[:4]:
        with suppress(Malformed):
            if FACES[read_tile(word)].word != word.removesuffix("."):
                return False
    return True


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise type(error)(_("line {number}: {fault}", number=number, fault=error.phrase)) from None


def _in_order(lines: dict[Draw, int]) -> Moves:
    """A bare board's moves, in an order in which they can be drawn."""
    board, moves = Board(), drawing_order(lines)
    for move in moves:
        with _on_line(lines[move]):
            board = draw_bare(board, move)
    return tuple(moves)


class _Reader:
    """Builds a record from its lines. Seats count from 1 here, as in the text."""

    def __init__(self) -> None:
        self.line = 0
        self.settings: dict[str, str] = {}
        self.names: dict[int, str] = {}
        self.game = Rounds.start(BASE)
        self.round_line = 0
        self.seat = 0
        self.lines: dict[int, int] = {}
        """The line that each seat was last on in this round."""
        self.bare: dict[int, tuple[Board, dict[Draw, int]]] = {}
        """Each bare board so far, and its moves with their lines."""

    @property
    def seats(self) -> range:
        return range(1, len(self.game.turns) + 1)

    def read(self, number: int, line: str, raw: str) -> None:
        self.line = number
        found = _LABEL.fullmatch(line)
        label, count, rest = (found[1].lower(), found[2], found[3].strip()) if found else ("", "", line)
        if label == "round":
            self._close_round()
        with _on_line(number):
            if label in ("variant", "longest"):
                self._setting(
                    label, rest.strip(",;. ").lower(), VARIANTS if label == "variant" else [*Longest]
                )
            elif label and not count:
                raise Malformed(_("{text} needs a number, as in {label} 1:", text=quote(line), label=label))
            elif label == "player":
                self._name(self._take_seat(int(count)), re.split("[:=：]", raw, maxsplit=1)[-1])
            elif label == "round":
                self._round(int(count), rest)
            else:
                self._moves(self._take_seat(int(count)) if count else 0, read_moves(rest))

    def _take_seat(self, seat: int) -> int:
        if not 1 <= seat <= MOST_SEATS:
            raise Malformed(
                _("There is no seat {seat}: seats run from 1 to {most}.", seat=seat, most=MOST_SEATS)
            )
        if self.game.round > 1 and seat not in self.seats:
            raise Malformed(_("Seat {seat} did not play round 1, and cannot join later.", seat=seat))
        self.game = self.game.seated(seat)
        return seat

    def _setting(self, label: str, value: str, choices: Collection[str]) -> None:
        if value not in choices:
            named = {"text": quote(value), "label": label, "choices": joined(_(" or "), choices)}
            raise Malformed(_("{text} is not a choice for {label}: use {choices}.", **named))
        if label in self.settings or (label == "variant" and (self.game.round or self.bare)):
            raise Malformed(
                _("The {label} line must come once, before the first round or move.", label=label)
            )
        self.settings[label] = value
        if label == "variant":
            self.game = Rounds.start(VARIANTS[value], len(self.seats))

    def _name(self, seat: int, name: str) -> None:
        if seat in self.names:
            raise Malformed(_("Player {seat} is named twice.", seat=seat))
        self.names[seat] = " ".join(name.split())

    def _round(self, round: int, dice: str) -> None:
        if self.bare:
            raise Malformed(_("The moves above this line belong to no round. Put a round line before them."))
        if round != (due := self.game.round + 1):
            raise Malformed(_("Round {round} is out of order: round {due} comes next.", round=round, due=due))
        self.game.check_next_round()
        self.game = self.game.open_round(self.game.variant.read_roll(words_of(dice)))
        self.round_line, self.seat, self.lines = self.line, 0, {}

    def _moves(self, named: int, moves: Moves) -> None:
        """Play a line's moves. A line that names no seat continues the turn on the line above."""
        if not named and not self.seat and len(self.seats) > 1:
            raise Malformed(_("Say whose moves these are: start the line with the seat, as in 1:"))
        seat = self.seat = named or self.seat or 1
        if not self.game.round:
            self._bare_moves(seat, moves)
        elif named in self.lines:
            raise Malformed(
                _(
                    "Seat {seat} has a second line in round {round}: a turn is one line.",
                    seat=seat,
                    round=self.game.round,
                )
            )
        else:
            self.game, self.lines[seat] = self.game.play(seat - 1, moves), self.line

    def _bare_moves(self, seat: int, moves: Moves) -> None:
        if (variant := self.game.variant) is not BASE:
            raise Malformed(
                _("A {variant} record needs a round line before its moves.", variant=variant.name)
            )
        board, lines = self.bare.get(seat, (Board(), {}))
        for move in moves:
            board = lay_bare(board, move)
        self.bare[seat] = board, lines | {move: self.line for move in moves if isinstance(move, Draw)}

    def _close_round(self) -> None:
        for seat in self.seats:
            with _on_line(self.lines.get(seat, self.round_line)):
                if self.game.playing(seat - 1) and seat not in self.lines:
                    raise Malformed(
                        _("Round {round} has no turn for seat {seat}.", round=self.game.round, seat=seat)
                    )
                self.game.check_finished(seat - 1)
        self.game = self.game.close_round()

    def finish(self) -> Record:
        if not self.line:
            raise Malformed(_("There is no record here: no round, move or player."))
        self._close_round()
        turns = [tuple(turn.moves for turn in played) for played in self.game.turns]
        for seat, (_board, lines) in self.bare.items():
            turns[seat - 1] = (_in_order(lines),)
        longest = Longest(self.settings.get("longest", Longest.CLASSIC))
        names = tuple(self.names.get(seat) or f"Player {seat}" for seat in self.seats)
        return Record(self.game.variant, longest, names, self.game.rolls, tuple(turns))
