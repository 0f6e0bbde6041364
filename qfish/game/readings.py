"""The ways to read a puzzle's turns, with numbers in place of fish."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from hashlib import blake2b
from itertools import cycle, permutations
from typing import NamedTuple

from qfish.game.puzzle import Columns, Puzzle
from qfish.game.tally import Tally

COLUMN_ORDERS = tuple(Columns(*order) for order in permutations(range(3)))


class Grid(NamedTuple):
    """The turns by column, with each column's fish numbered in the order they first appear."""

    players: int
    columns: tuple[list[int], ...]
    widths: tuple[int, ...]  # how many different fish each column has

    @classmethod
    def of(cls, turns: Iterable[Sequence[Hashable]], players: int) -> "Grid":
        columns, widths = [], []
        for column in zip(*turns, strict=True):
            numbers: dict[Hashable, int] = {}
            columns.append([numbers.setdefault(fish, len(numbers)) for fish in column])
            widths.append(len(numbers))
        return cls(players, tuple(columns), tuple(widths))

    def column_orders(self) -> list[Columns]:
        """Those that leave no column with more fish than its role has."""
        if max(self.widths) > self.players:
            return []
        return [columns for columns in COLUMN_ORDERS if self.widths[columns.answer] <= 2]

    def fingerprint(self) -> bytes:
        """The same for a puzzle under any fish and any column order, and otherwise different."""
        return blake2b(repr((self.players, sorted(self.columns))).encode(), digest_size=16).digest()


class Candidate(NamedTuple):
    """A reading, as far as it concerns the fish that appear in some turn."""

    columns: Columns
    yes: int  # 1 can be a fish that never appears
    seat_of: tuple[int, ...]  # for each fish of the players' column


def column_fish(puzzle: Puzzle) -> list[list[str]]:
    """Each column's fish, as `Grid` numbers them."""
    return [list(dict.fromkeys(column)) for column in zip(*puzzle.turns, strict=True)]


def grid_of(puzzle: Puzzle) -> Grid | None:
    """None if the fish alone rule out every reading: one is in two columns, or has no button."""
    grid = Grid.of(puzzle.turns, puzzle.players)
    seen = set().union(*puzzle.turns)
    if len(seen) < sum(grid.widths) or (puzzle.fish is not None and not seen.issubset(puzzle.fish)):
        return None
    return grid


def seatings(asked: Sequence[int], players: int) -> list[tuple[int, ...]]:
    """The ways to seat the fish of a column so that nobody asks themselves, as the seat of each fish."""
    every, elsewhere = _seating_table(players, max(asked) + 1)
    left = (1 << len(every)) - 1
    for fish, seat in zip(asked, cycle(range(players))):
        left &= elsewhere[fish][seat]
    found = []
    while left:
        found.append(every[left.bit_length() - 1])
        left ^= 1 << left.bit_length() - 1
    return found[::-1]


@cache
def _seating_table(players: int, fish: int) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    """Every seating, and for each fish and seat the set of seatings, one bit each, that put the fish elsewhere."""
    every = list(permutations(range(players), fish))
    elsewhere = [[(1 << len(every)) - 1] * players for _ in range(fish)]
    for bit, seating in enumerate(every):
        for number, seat in enumerate(seating):
            elsewhere[number][seat] ^= 1 << bit
    return every, elsewhere


def candidates(grid: Grid, column_orders: Iterable[Columns]) -> Iterator[Candidate]:
    for columns in column_orders:
        for seat_of in seatings(grid.columns[columns.player], grid.players):
            yield Candidate(columns, 0, seat_of)
            yield Candidate(columns, 1, seat_of)


def replay(grid: Grid, candidate: Candidate) -> Tally | None:
    """The tally after the last turn, or None if counting or an empty hand rules the reading out."""
    (player_column, suit_column, answer_column), yes, seat_of = candidate
    columns = grid.columns
    tally = Tally(grid.players)
    askers = cycle(range(grid.players))
    for asker, fish, suit, answer in zip(askers, columns[player_column], columns[suit_column], columns[answer_column]):  # noqa: B905
        asked = seat_of[fish]
        if not tally.show(asker, suit):
            return None
        if answer == yes:
            if not (tally.can_spare_a_card(asked) and tally.show(asked, suit)):
                return None
            tally.hand_over(asked, asker, suit)
        elif not tally.deny(asked, suit):
            return None
    return tally
