"""The codes of contests, such as 5WY54-5PHXV: ten characters that spell a random number of 50 bits."""

import re
import secrets
import unicodedata

from bot.features.deals.values import UnknownCode
from rules.phrases import _

# Crockford's base 32, which leaves out the letters that are mistaken for digits.
_ALPHABET, _LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 10
_BASE = len(_ALPHABET)
_LOOK_ALIKES = str.maketrans("OIL", "011")


def _hyphenated(letters: str) -> str:
    return f"{letters[: _LENGTH // 2]}-{letters[_LENGTH // 2 :]}"


def code_of(number: int) -> str:
    return _hyphenated("".join(_ALPHABET[number // _BASE**n % _BASE] for n in reversed(range(_LENGTH))))


def number_of(code: str) -> int:
    """The number that a code spells, by which the outbox knows its contest."""
    return sum(_ALPHABET.index(letter) * _BASE**n for n, letter in enumerate(code.replace("-", "")[::-1]))


def new_code() -> str:
    return code_of(secrets.randbelow(_BASE**_LENGTH))


def read_code(typed: str) -> str:
    """Reads a code in any case and spacing, even with its whole command pasted in."""
    text = unicodedata.normalize("NFKC", typed).upper().rpartition(":")[2]
    letters = re.sub("[^0-9A-Z]", "", text).translate(_LOOK_ALIKES)
    if len(letters) != _LENGTH:
        raise UnknownCode(
            _("That is not a code for dice. A code has ten letters and digits, as on a challenge's card.")
        )
    return _hyphenated(letters)
