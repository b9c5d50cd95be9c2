"""Read a record and referee it, line by line."""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import charset_normalizer

from rules.board import Board
from rules.errors import IllegalMove, Malformed, RulesError, quote
from rules.longest import Longest
from rules.moves import Draw, Move, Moves, Roll
from rules.notation import read_moves, read_tile, tidy, words_of
from rules.record import Record, draw_bare, drawing_order, lay_bare
from rules.turn import Turn
from rules.variants import BASE, VARIANTS

LARGEST_RECORD = 1_000_000
LONGEST_LINE = 10_000
MOST_SEATS = 99

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_FENCE = re.compile(r"```(?!resign)[a-z]*$", re.IGNORECASE)
_LABEL = re.compile(r"(variant|longest|player|round|) ?([0-9]{1,4}|) ?[:=](.*)", re.IGNORECASE)
_LIKE_A_MOVE = re.compile(
    r"([a-z][0-9]{1,2}|[0-9][a-z]|meteor [nesw])\b|[a-g][1-7]([hrl._-]{4}|[hrl._-]*…|[hrl.]*\. )|resign\.?$",
    re.IGNORECASE,
)


def read_record(data: str | bytes) -> Record:
    """Raises Malformed or IllegalMove, naming the line, unless every move is legal."""
    if len(data) > LARGEST_RECORD:
        raise Malformed("This is over 1 MB, far too large to be a record.")
    reader, titled = _Reader(), False
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", decode(data)), 1):
        if len(raw) > LONGEST_LINE and not raw.lstrip().startswith("#"):
            raise Malformed(f"line {number}: This line is over {LONGEST_LINE:,} characters long.")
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
    if isinstance(data, str):
        return data
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise Malformed("This is not text in UTF-8, UTF-16 or Windows-1252.")
    # The library's own first choice is the reading most like prose. A record's is the one most like notation.
    return max(map(str, readings), key=lambda text: len(re.findall("[ -~]", text)) / (len(text) or 1))


def _is_title(line: str) -> bool:
    """A mistyped move or setting is no title: skipping it would change the score in silence."""
    if _LABEL.fullmatch(line) or _LIKE_A_MOVE.match(line):
        return False
    words = words_of(line.lower())
    if len(words) == 2 and words[1] in (*VARIANTS, *Longest) and (":" in line or words[0] == "longest"):
        return False
    for word in words[:4]:
        with suppress(Malformed):
            if word != "volcano" and read_tile(word):
                return False
    return True


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise type(error)(f"line {number}: {error}") from None


def _in_order(lines: dict[Draw, int]) -> Moves:
    """A bare board's moves, in an order in which they can be drawn."""
    board, moves = Board(), drawing_order(lines)
    for move in moves:
        with _on_line(lines[move]):
            board = draw_bare(board, move)
    return tuple(moves)


class _Reader:
    def __init__(self) -> None:
        self.line = 0
        self.settings: dict[str, str] = {}
        self.names: dict[int, str] = {}
        self.rolls: list[Roll] = []
        self.round_line = 0
        self.seat = 0
        self.closed: dict[int, list[Turn]] = {}
        self.open: dict[int, tuple[Turn, int]] = {}
        """This round's turns, each with the line that it was last on."""
        self.bare: dict[int, tuple[Board, dict[Draw, int]]] = {}
        """Each bare board so far, and its moves with their lines."""
        self.variant = BASE

    @property
    def seats(self) -> range:
        return range(1, max((1, *self.names, *self.closed, *self.open, *self.bare)) + 1)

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
                raise Malformed(f"{quote(line)} needs a number, as in {label} 1:")
            elif label == "player":
                self._name(self._seat_number(count), re.split("[:=：]", raw, maxsplit=1)[-1])
            elif label == "round":
                self._round(int(count), rest)
            else:
                self._moves(self._seat_number(count) if count else 0, read_moves(rest))

    def _seat_number(self, count: str) -> int:
        seat = int(count)
        if not 1 <= seat <= MOST_SEATS:
            raise Malformed(f"There is no seat {seat}: seats run from 1 to {MOST_SEATS}.")
        if len(self.rolls) > 1 and seat not in self.closed:
            raise Malformed(f"Seat {seat} did not play round 1, and cannot join later.")
        return seat

    def _setting(self, label: str, value: str, choices: Collection[str]) -> None:
        if value not in choices:
            raise Malformed(f"{quote(value)} is not a choice for {label}: use {' or '.join(choices)}.")
        if label in self.settings or (label == "variant" and (self.rolls or self.bare)):
            raise Malformed(f"The {label} line must come once, before the first round or move.")
        self.settings[label] = value
        self.variant = VARIANTS[self.settings.get("variant", BASE.name)]

    def _name(self, seat: int, name: str) -> None:
        if seat in self.names:
            raise Malformed(f"Player {seat} is named twice.")
        self.names[seat] = " ".join(name.split())

    def _round(self, round: int, dice: str) -> None:
        if self.bare:
            raise Malformed("The moves above this line belong to no round. Put a round line before them.")
        if round != len(self.rolls) + 1:
            raise Malformed(f"Round {round} is out of order: round {len(self.rolls) + 1} comes next.")
        if round > self.variant.rounds:
            raise IllegalMove(f"There is no round {round}: {self.variant.name} lasts {self.variant.rounds}.")
        if self.closed and all(turns[-1].resigned for turns in self.closed.values()):
            raise IllegalMove(f"There is no round {round}: every seat has resigned.")
        self.rolls.append(self.variant.read_roll(words_of(dice)))
        self.round_line, self.seat = self.line, 0

    def _moves(self, named: int, moves: tuple[Move, ...]) -> None:
        """A line with no seat number goes on from the line above."""
        if not named and not self.seat and len(self.seats) > 1:
            raise Malformed("Say whose moves these are: start the line with the seat, as in 1:")
        seat = self.seat = named or self.seat or 1
        if not self.rolls:
            if self.variant is not BASE:
                raise Malformed(f"A {self.variant.name} record needs a round line before its moves.")
            board, lines = self.bare.get(seat, (Board(), {}))
            for move in moves:
                board = lay_bare(board, move)
            self.bare[seat] = board, lines | {move: self.line for move in moves if isinstance(move, Draw)}
            return
        if seat in self.open:
            if named:
                raise Malformed(
                    f"Seat {seat} has a second line in round {len(self.rolls)}: a turn is one line."
                )
            turn = self.open[seat][0]
        else:
            last = self.closed[seat][-1] if seat in self.closed else None
            if last and last.resigned:
                raise IllegalMove(f"Seat {seat} resigned in round {last.round}, and has no later turns.")
            board = last.board if last else self.variant.new_board()
            turn = Turn.open(self.variant, board, len(self.rolls), self.rolls[-1])
        self.open[seat] = turn.play_all(moves), self.line

    def _close_round(self) -> None:
        for seat in self.seats if self.rolls else ():
            if seat in self.open:
                turn, line = self.open[seat]
                if reason := turn.unfinished():
                    raise IllegalMove(f"line {line}: Seat {seat} ends round {turn.round} too soon. {reason}")
                self.closed.setdefault(seat, []).append(turn)
            elif seat not in self.closed or not self.closed[seat][-1].resigned:
                raise Malformed(
                    f"line {self.round_line}: Round {len(self.rolls)} has no turn for seat {seat}."
                )
        self.open = {}

    def finish(self) -> Record:
        if not self.line:
            raise Malformed("There is no record here: no round, move or player.")
        self._close_round()
        turns = {seat: tuple(turn.moves for turn in played) for seat, played in self.closed.items()}
        turns |= {seat: (_in_order(lines),) for seat, (_, lines) in self.bare.items()}
        return Record(
            self.variant,
            Longest(self.settings.get("longest", Longest.CLASSIC)),
            tuple(self.names.get(seat) or f"Player {seat}" for seat in self.seats),
            tuple(self.rolls),
            tuple(turns.get(seat, ()) for seat in self.seats),
        )
