"""The page's own fixed words. It is sent them in its player's language, and fills in any {place}."""

from functools import cache

from render.language import Language
from rules.phrases import _

_WORDS = {
    "board": _("My board"),
    "dice": _("Dice"),
    "specials": _("Specials"),
    "score": _("Score"),
    "boards": _("Boards"),
    "undo": _("Undo"),
    "lift": _("Lift"),
    "hint": _("Hint"),
    "done": _("Done"),
    "back": _("Back"),
    "change": _("Change my turn"),
    "take": _("Draw this for me"),
    "drawThem": _("Draw them for me"),
    "next": _("Next game"),
    "discord": _("Back to Discord"),
    "empty": _("empty"),
    "fits": _("fits here"),
    "drawn": _("drawn this round"),
    "openEnd": _("open end"),
    "saved": _("Saved"),
    "saving": _("Saving…"),
    "offline": _("Offline"),
    "thinking": _("🤔 The expert is looking at your board…"),
    "pickSpace": _("Tap a lit space."),
    "erases": _("A space marked × loses its tile."),
    "fills": _("A space marked + fills others too."),
    "used": _("used"),
    "pickDie": _("Tap what to draw on {space}.", space="{space}"),
    "turnIt": _("Tap the tile again to turn it, or drag it to move it."),
    "moveIt": _("Tap a lit space to move the tile there, or press Lift."),
    "noFit": _("That does not fit on {space}.", space="{space}"),
    "fitsNowhere": _("That fits nowhere just now."),
    "nothingFits": _("Nothing fits on {space} just now.", space="{space}"),
    "oneWay": _("It fits only this way round here."),
    "lost": _("The connection was lost. This is your board as it was last saved."),
    "closes": _("closes {when}", when="{when}"),
}


@cache
def page_words(language: Language) -> dict[str, str]:
    return {name: language.say(words) for name, words in _WORDS.items()}
