"""The pieces that sentences share."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from qfish.game.words import listed, numbered
from qfish.verifier.explain.facts import Case, MeansYes, Shows, Sits
from qfish.verifier.explain.reasons import Moves, Share

SIDES = ("left", "middle", "right")
NO_ANSWER = {
    "undetermined": "This puzzle has no answer yet: every reading that fits leaves some cards unsettled. "
    "Turns may be missing from the end.",
    "impossible": "This puzzle has no answer: no reading fits its turns. One may have been copied wrongly, "
    "and `qfish solve` looks for the slip.",
}

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_VERBS = {"asks": "asks for {}", "takes": "gets {}", "gives": "hands over {}", "denies": 'says "no" to {}'}


class Words(NamedTuple):
    look: str  # where to look, without giving the deduction away
    text: str


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def some(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def cards(suits: Iterable[str]) -> str:
    """As in "two gar and one smelt"."""
    return listed(f"{number(count)} {suit}" for suit, count in Counter(suits).items())


def turns(numbers: Iterable[int]) -> str:
    return numbered("turn", numbers)


def column(place: int) -> str:
    return f"the {SIDES[place]} column"


def claim(case: Case, true: bool = True) -> str:
    match case:
        case Shows(place, role):
            return f"{column(place)} {'shows' if true else 'does not show'} the {role}s"
        case MeansYes(fish):
            return f'{fish} {"means" if true else "does not mean"} "yes"'
        case Sits(fish, seat):
            return f"{fish} {'sits' if true else 'does not sit'} in seat {seat}"


def story(moves: Moves) -> str:
    """Moves in one suit, in order. The last is what the others lead up to, so a card that it brings does not count."""
    *before, last = moves
    if last.deed == "takes":
        last = last._replace(deed="asks")
    runs = groupby([*before, last], key=lambda move: move.deed)
    *early, final = [f"{_VERBS[deed].format(last.suit)} on {turns(move.turn for move in run)}" for deed, run in runs]
    return f"{', '.join(early)} and then {final}" if early else final


def dealt(share: Share) -> str:
    """As in "at least two gar", with the sum behind it when cards have gone both ways."""
    *before, last = share.moves
    if not share.cards:
        return f"no {share.suit}"
    amount = f"{'exactly' if last.deed == 'denies' else 'at least'} {number(share.cards)} {share.suit}"
    taken = sum(move.deed == "takes" for move in before)
    given = sum(move.deed == "gives" for move in share.moves)
    held = " + 1 in hand" if last.deed in ("asks", "takes") else ""
    return f"{amount} ({given} out{held} - {taken} in)" if taken else amount
