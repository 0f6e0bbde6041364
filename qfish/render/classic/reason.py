"""Why a log is impossible, in words."""

from collections.abc import Iterator, Sequence

from qfish.game.classic.claims import Claim
from qfish.game.classic.log import RANK_WORDS, Ask, Book, Draw, Log, plural
from qfish.game.classic.progress import Due, Rule, progress_after
from qfish.game.words import counted, listed
from qfish.verifier.classic.check import Impossible

_WHY_DRAW = {Due.FISH: "was told to go fish", Due.REFILL: "has no cards", Due.DRAW_ALONE: "has nobody to ask"}


def reason(log: Log, fault: Impossible) -> str:
    """A sentence, or for a conflict over several hands or ranks a line for each claim and then a sentence."""
    story = _Story(log, fault)
    if not fault.claims:
        return story.of_one_event() + "."
    if len({(claim.bound.player, claim.bound.rank) for _, claim in fault.claims}) == 1:
        return story.of_one_count() + "."
    return story.of_many_counts() + "."


def cards(count: int, rank: int) -> str:
    """As in "no sevens", "an eight" and "2 sixes"."""
    if count == 1:
        return f"{'an' if RANK_WORDS[rank][0] in 'ae' else 'a'} {RANK_WORDS[rank]}"
    return f"{count or 'no'} {plural(rank)}"


class _Story:
    def __init__(self, log: Log, fault: Impossible) -> None:
        self.header = log.header
        self.names = log.header.players
        self.fault = fault
        self.events = dict(enumerate(log.events[: fault.event], 1))
        self.failing = self.events[fault.event]
        self.progress = progress_after(log.header, log.events[: fault.event - 1])

    def of_one_event(self) -> str:
        progress, event = self.progress, self.failing
        player, turn = self.names[event.player], self.names[progress.turn]
        top = (self.header.pond or ())[progress.drawn :][:1]
        match self.fault.rule, event:
            case Rule.GAME_OVER, _:
                return f"The game ended at event {self.fault.event - 1}"
            case Rule.DRAW_DUE, _:
                return f"{turn} {_WHY_DRAW[progress.due]}, and has not drawn yet"
            case Rule.TURN_ORDER, _:
                return f"It is the turn of {turn}, not of {player}"
            case Rule.ASK_DUE, _:
                return f"{player} has cards and someone to ask, and must ask"
            case Rule.EMPTY_POND, _:
                return "The pond is empty"
            case Rule.ASK_ANOTHER, _:
                return f"{player} must ask another player"
            case Rule.EMPTY_HAND | Rule.HAND_SIZE, _:
                seat = event.target if isinstance(event, Ask) else event.player
                size = progress.hand_sizes[seat]
                return f"{self.names[seat]} holds {'only ' + counted(size, 'card') if size else 'no cards'}"
            case Rule.POND_ORDER | Rule.SHOW_LUCKY_DRAW, _:
                return f"The top card of the pond is {cards(1, top[0])}"
            case _, Draw(rank=int(rank)):
                return f"The deal and the draws so far leave no {RANK_WORDS[rank]} for {player} to draw"
        return f"Every card left in the pond is of the rank that {player} asked for, so the draw would be shown"

    def of_one_count(self) -> str:
        """One player's dealings in one rank, from the deal or the first claim on."""
        claims = self.fault.claims
        player, rank = claims[0][1].bound[:2]
        from_deal = len(claims) == 1
        phrases = []
        if from_deal and player in self.header.hands:
            phrases.append(f"was dealt {cards(self.header.hands[player].count(rank), rank)}")
        for number in range(1 if from_deal else claims[0][0], claims[-1][0] + 1):
            said = [self._said(number, claim) for at, claim in claims if at == number]
            phrases += said or (self._moved(number, player, rank) if number < claims[-1][0] else ())
        if claims[-1][1].rule is not Rule.BOOK_AT_ONCE and len(phrases) > 1:
            phrases[-1:-1] = self._draws_between(0 if from_deal else claims[0][0], player, rank)
        sentence = f"{self.names[player]} {_joined(phrases)}"
        if from_deal and not self._knows_whole_hand(player):
            return f"{sentence}. With the cards shown in the header and the draws, no deal allows that"
        return sentence + self._because_of_the_draw()

    def of_many_counts(self) -> str:
        claims = self.fault.claims
        players = {claim.bound.player for _, claim in claims}
        ranks = {claim.bound.rank for _, claim in claims}
        lines = [f"{self.names[claim.bound.player]} {self._said(number, claim)}." for number, claim in claims]
        if len(ranks) == 1:
            ending = f"With the cards that were shown or changed hands, four {plural(min(ranks))} cannot do all that"
        elif len(players) == 1:
            ending = f"The cards that {self.names[min(players)]} was dealt and drew cannot do all that"
        else:
            ending = "Counting all these hands and ranks together, no deal fits"
        return "\n".join([*lines, ending]) + self._because_of_the_draw()

    def _said(self, number: int, claim: Claim) -> str:
        event, rank, now = self.events[number], claim.bound.rank, number == self.fault.event
        match claim.rule, event:
            case Rule.HOLD_TO_ASK, _:
                phrase = f"{'asks' if now else 'asked'} for {plural(rank)}"
            case Rule.HAND_OVER_ALL, Ask(gets=gets) if gets:
                phrase = f"{'hands' if now else 'handed'} over {cards(gets, rank)}"
            case Rule.HAND_OVER_ALL, _:
                phrase = f"{'says' if now else 'said'} go fish to {plural(rank)}"
            case Rule.BOOK_OF_FOUR, _:
                phrase = f"{'books' if now else 'booked'} {plural(rank)}"
            case _:
                return f"{'lays' if now else 'laid'} no book of {plural(rank)} just before event {number}"
        return f"{phrase} at event {number}"

    def _moved(self, number: int, player: int, rank: int) -> Iterator[str]:
        """Cards of the rank that were seen to enter or leave the player's hand at that event."""
        event = self.events[number]
        if event.rank != rank:
            return
        if isinstance(event, Ask) and event.gets and player in (event.player, event.target):
            yield f"{'got' if player == event.player else 'handed over'} {cards(event.gets, rank)} at event {number}"
        elif isinstance(event, Draw) and event.player == player:
            yield f"drew {cards(1, rank)} at event {number}"
        elif isinstance(event, Book) and event.player == player:
            yield f"booked {plural(rank)} at event {number}"

    def _draws_between(self, start: int, player: int, rank: int) -> Iterator[str]:
        draws = [self.events[number] for number in range(start + 1, self.fault.claims[-1][0])]
        draws = [event for event in draws if isinstance(event, Draw) and event.player == player]
        if not draws:
            yield "has not drawn since"
        elif face_down := draws.count(Draw(player)):
            yield f"has drawn {counted(face_down, 'card')} face down{self._none_of_them(start, player, rank)}"
        elif all(draw.rank != rank for draw in draws):
            yield f"has drawn no {RANK_WORDS[rank]} since"

    def _none_of_them(self, start: int, player: int, rank: int) -> str:
        """A card drawn face down after fishing for a rank is not of that rank."""
        before = [
            self.events.get(number - 1)
            for number in range(start + 1, self.fault.claims[-1][0])
            if self.events[number] == Draw(player)
        ]
        unlucky = all(isinstance(ask, Ask) and (ask.rank, ask.gets) == (rank, 0) for ask in before)
        return f" after fishing for {plural(rank)}" if unlucky and self.header.lucky_draw else ""

    def _knows_whole_hand(self, player: int) -> bool:
        return player in self.header.hands and Draw(player) not in self.events.values()

    def _because_of_the_draw(self) -> str:
        if self.fault.rule is not Rule.FOUR_OF_A_RANK:
            return ""
        card = "that card" if self.failing.rank is None else cards(1, self.failing.rank)
        return f", if {self.names[self.failing.player]} draws {card} at event {self.fault.event}"


def _joined(phrases: Sequence[str]) -> str:
    return listed(phrases) if len(phrases) < 3 else f"{', '.join(phrases[:-1])}, and {phrases[-1]}"
