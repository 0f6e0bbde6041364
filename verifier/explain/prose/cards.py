"""Sentences about the dealt cards and the final hands."""

from qfish.game.tally import CARDS
from qfish.game.words import listed
from qfish.verifier.explain.facts import Holds
from qfish.verifier.explain.prose.phrases import Words, cards, dealt, number, some, story, turns
from qfish.verifier.explain.reasons import Count, Deduction, Shortage, Ticks, Transfers, TwoDeals

PROMISE = "the manual's promise that the last turn settles every card"


def ticks(reason: Ticks, deduction: Deduction) -> Words:
    seat, fish, shares = reason
    sentences = " ".join(f"It {story(share.moves)}: {dealt(share)}." for share in shares)
    return Words(
        f"What was {fish}, in seat {seat}, dealt? Look at {turns(deduction.turns)}.",
        f"Tick what was dealt to {fish}, in seat {seat}. {sentences}",
    )


def count(reason: Count) -> Words:
    return _count_hand(reason) if reason.is_hand else _count_suit(reason)


def _count_hand(reason: Count) -> Words:
    hand, _, missing, denied, full, room, gets = reason
    why = [f'it has said "no" to {listed(denied)}'] if denied else []
    if full:
        why.append(f"all the {listed(full)} cards are ticked already")
    if room:
        left = cards(suit for suit, count in room.items() for _ in range(count))
        why.append(f"only {left} {'is' if sum(room.values()) == 1 else 'are'} still unticked")
    if gets:
        found = listed(f"{number(more)} more {suit}" for suit, more in gets.items())
        end = f"So it was dealt {'at least ' * (sum(gets.values()) < missing)}{found}."
    else:
        end = "There are not enough cards left for it." if room else "No card is left for it."
    return Words(
        f"Which cards can fill up the hand dealt to {hand}?",
        f"The hand dealt to {hand} is {some(missing, 'card')} short of four. {_sentence(why)} {end}",
    )


def _count_suit(reason: Count) -> Words:
    suit, _, missing, denied, full, room, gets = reason
    why = [f'{listed(denied)} {_have(denied)} said "no" to it'] if denied else []
    if full:
        why.append(f"{listed(full)} {_have(full)} all four cards ticked")
    why += [f"{hand} has room for only {number(count)}" for hand, count in room.items()]
    if gets:
        least = "at least " * (sum(gets.values()) < missing)
        found = listed(f"{hand} was dealt {least}{number(more)} more {suit}" for hand, more in gets.items())
        end = f"So {found}."
    else:
        end = "That is not enough room." if room else "So nobody can have been dealt the rest."
    return Words(
        f"Who can have been dealt the rest of the {suit} cards?",
        f"The {suit} suit is {some(missing, 'card')} short of four. {_sentence(why)} {end}",
    )


def _have(who: tuple[str, ...]) -> str:
    return "has" if len(who) == 1 else "have"


def _sentence(clauses: list[str]) -> str:
    *early, last = clauses
    return f"But {'; '.join(early)}{';' * (len(early) > 1) or ','} and {last}." if early else f"But {last}."


def shortage(reason: Shortage) -> Words:
    hands, missing, denied, left = reason
    unticked = cards(suit for suit, count in left.items() for _ in range(count))
    return Words(
        f"Count the hands dealt to {listed(hands)} together.",
        f"Between them, the hands dealt to {listed(hands)} are {some(missing, 'card')} short. Each of these players "
        f'has said "no" to {listed(denied)}, and the other suits have only {some(sum(left.values()), "card")} '
        f"unticked: {unticked}. That is not enough.",
    )


def two_deals(reason: TwoDeals, deduction: Deduction) -> Words:
    first, second = ("; ".join(f"{cards(suits)} to {hand}" for hand, suits in way.items()) for way in reason.ways)
    if deduction.uses_promise:
        end = f"No rule is broken here, so this step relies on {PROMISE}."
    else:
        end = "No turn tells these apart."
    return Words(
        "Is there only one way to deal the cards that are not ticked yet?",
        f"The unticked cards can be dealt in more than one way. One gives {first}. Another gives {second}. {end}",
    )


def transfers(reason: Transfers, deduction: Deduction) -> Words:
    hand = deduction.conclusion[0]
    assert isinstance(hand, Holds)
    start = sorted(fact.suit for fact in reason.dealt for _ in range(fact.count))
    assert len(start) == CARDS
    changes = [
        f"{verb} {listed(f'{move.suit} on turn {move.turn}' for move in moves)}"
        for deed, verb in (("takes", "gets"), ("gives", "hands over"))
        if (moves := [move for move in reason.moves if move.deed == deed])
    ]
    middle = ", and ".join(changes) or "neither gets nor hands over a card"
    return Words(
        f"Start from the cards dealt to {hand.fish}, and follow each card that it gets or hands over.",
        f"In seat {reason.seat}, {hand.fish} was dealt {cards(start)}. It {middle}. It ends with {cards(hand.cards)}.",
    )
