"""The computer player that forgets nothing and uses all that the validator can deduce."""

from fractions import Fraction

from qfish.game.classic.log import BOOK, Ask, Draw, Log
from qfish.game.dice import Dice
from qfish.generator.classic.players import Choice, Turn
from qfish.verifier.classic.deduction import Deduction

# The worth of a catch, by how many of the rank are held already: a book goes to whoever finds its last card.
_WORTH = {1: 1, 2: 2, 3: 6}


class Expert:
    """Takes the cards that are certain, never asks in vain if it can help it, and otherwise goes by the odds.

    It follows one seat of one game.
    """

    def __init__(self) -> None:
        self._deduction: Deduction | None = None

    def choose(self, turn: Turn, dice: Dice) -> Choice:
        deduction = self._caught_up(turn.view)
        known = deduction.fewest_held()
        choices = dice.shuffled(Choice(target, rank) for target in turn.targets for rank in turn.hand)
        if certain := [choice for choice in choices if known[choice.target][choice.rank]]:
            return certain[0]
        progress = deduction.ledger.progress
        unknown = [size - sum(hand) for size, hand in zip(progress.hand_sizes, known, strict=True)]

        def promise(choice: Choice) -> Fraction:  # exact, so that ties fall alike on every machine
            unplaced = BOOK - sum(hand[choice.rank] for hand in known)
            miss = 1 - Fraction(unplaced, sum(unknown) + progress.pond_size)
            tries = min(unknown[choice.target], _cards_since_asked(turn.view, choice))
            return _WORTH[turn.hand[choice.rank]] * (1 - miss**tries)

        choices.sort(key=promise, reverse=True)
        return next((choice for choice in choices if deduction.may_hold(*choice)), choices[0])

    def _caught_up(self, view: Log) -> Deduction:
        self._deduction = self._deduction or Deduction(view.header)
        for event in view.events[len(self._deduction.claims) :]:
            self._deduction.follow(event)
        return self._deduction


def _cards_since_asked(view: Log, choice: Choice) -> int:
    """How many hidden cards the target has taken since they were last asked for the rank."""
    cards, hidden_draw = view.header.deal, Draw(choice.target)
    for event in view.events:
        if isinstance(event, Ask) and (event.target, event.rank) == choice:
            cards = 0
        elif event == hidden_draw:
            cards += 1
    return cards
