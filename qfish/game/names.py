"""When two spellings are the same name, and the module's twenty fish."""

import re
import unicodedata
from functools import lru_cache

from qfish.game.errors import InputError
from qfish.game.limits import MAX_NAME_LENGTH

# IDs refer to a fish by its place in this list, so the order is fixed for good.
MODULE_FISH = (
    "bluegill",
    "channel catfish",
    "chinook salmon",
    "clownfish",
    "cod",
    "common carp",
    "crappie",
    "freshwater drum",
    "gar",
    "goldfish",
    "mountain whitefish",
    "muskellunge",
    "northern pike",
    "pufferfish",
    "rainbow trout",
    "smallmouth bass",
    "smelt",
    "striped bass",
    "tilapia",
    "yellow perch",
)

_BY_LETTERS = {fish.replace(" ", ""): fish for fish in MODULE_FISH}
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_EMOJI_STYLE = re.compile("[\ufe0e\ufe0f]")
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:\.0+)?")


def tidy(text: str) -> str:
    """Text without the stray spaces and invisible marks that come with copying and pasting."""
    return " ".join(_INVISIBLE.sub("", text).split())


def clean_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise InputError("a name is empty")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"the name {name[:20]!r}... is too long: the limit is {MAX_NAME_LENGTH} characters")
    return unicodedata.normalize("NFC", name)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for spellings of one name: letter case, spacing and Unicode form do not matter, nor 07 against 7."""
    key = unicodedata.normalize("NFKC", _EMOJI_STYLE.sub("", tidy(name))).casefold()
    if number := _WHOLE_NUMBER.fullmatch(key):
        return number[1]
    return _BY_LETTERS.get(re.sub("[ _-]", "", key), key)
