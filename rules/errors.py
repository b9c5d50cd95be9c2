"""The two ways in which a move or a record can be refused."""

from rules.phrases import Phrase


class RulesError(ValueError):
    """A refused move, roll or record. Its message is written for the player."""

    @property
    def phrase(self) -> str:
        """The message as a phrase, which can be translated. The error's `str` is its English."""
        return self.args[0] if self.args and isinstance(self.args[0], Phrase) else str(self)


class Malformed(RulesError):
    """The text cannot be read as a move, a roll or a record."""


class IllegalMove(RulesError):
    """The move was understood, and the rules forbid it."""

    def __init__(self, *args: object, rule: str = "") -> None:
        super().__init__(*args)
        self.rule = rule
        """The rule alone, where the message also describes the board."""


def quote(text: str) -> str:
    """Put typed text in quotation marks, shortened and printable, for a refusal to repeat."""
    text = " ".join(text[:200].split())
    shown = "".join(c if c.isprintable() else "?" for c in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
