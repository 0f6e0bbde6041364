"""What else the turns show: what is certain so far, when the answer was forced, and why a puzzle is impossible."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from qfish.encodings.deal import deal_solver
from qfish.game.limits import PUZZLE_PLAYERS
from qfish.game.puzzle import Columns, Hands, Puzzle, fish_count
from qfish.game.readings import Candidate, Grid, column_fish, grid_of
from qfish.game.words import listed, numbered
from qfish.verifier.solve import Verdict, determined_readings, legal_readings, readings_behind
from qfish.verifier.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class Certainties:
    """What every legal reading agrees on. `cards` are the cards that each player is sure to hold now."""

    columns: Mapping[str, int]
    yes: str | None
    seats: tuple[str | None, ...]
    cards: Hands


def certainties(puzzle: Puzzle) -> Certainties:
    """What is already certain, also when the turns stop short. Nothing is, if the puzzle is impossible."""
    fish, unseen = column_fish(puzzle), puzzle.unseen
    lone = unseen[0] if len(unseen) == 1 else None  # several unseen fish can trade roles, so none is certain
    facts: list[tuple[Columns, str | None, list[str | None]]] = []
    cards: dict[tuple[str, str], int] | None = None
    grid = grid_of(puzzle)
    for candidate, table in legal_readings(grid, deal_solver(puzzle.players)) if grid else ():
        seats, suits, yes = _named(candidate, fish, puzzle.players, lone)
        facts.append((candidate.columns, yes, seats))
        cards = _still_certain(cards, table, seats, suits)
    columns = {role: _agreed(order[place] for order, _, _ in facts) for place, role in enumerate(Columns._fields)}
    hands: dict[str, tuple[str, ...]] = {}
    for (player, suit), count in sorted((cards or {}).items()):
        hands[player] = hands.get(player, ()) + (suit,) * count
    return Certainties(
        {role: column for role, column in columns.items() if column is not None},
        _agreed(yes for _, yes, _ in facts),
        tuple(_agreed(seats[seat] for _, _, seats in facts) for seat in range(puzzle.players)),
        hands,
    )


def _named(
    candidate: Candidate, fish: list[list[str]], players: int, lone: str | None
) -> tuple[list[str | None], list[str | None], str | None]:
    asked, suits, answers = (fish[column] for column in candidate.columns)
    seated = dict(zip(candidate.seat_of, asked, strict=True))
    seats = [seated.get(seat, lone) for seat in range(players)]
    return seats, [*suits, *[lone] * (players - len(suits))], [*answers, lone][candidate.yes]


def _still_certain(
    cards: dict[tuple[str, str], int] | None, table: Table, seats: list[str | None], suits: list[str | None]
) -> dict[tuple[str, str], int]:
    """The cards that were certain in the readings so far, and are in this one too."""
    certain = {}
    for (seat, player), (number, suit) in product(enumerate(seats), enumerate(suits)) if cards != {} else ():
        if player and suit and (cards is None or (player, suit) in cards):
            fewest = table.fewest_held(seat, number)
            certain[player, suit] = fewest if cards is None else min(fewest, cards[player, suit])
    return {cell: count for cell, count in certain.items() if count}


def _agreed(values: Iterable[T]) -> T | None:
    different = set(values)
    return different.pop() if len(different) == 1 else None


def forced_at(verdict: Verdict) -> int | None:
    """The turn after which the rest rule nothing out, and only move known cards. None without an answer."""
    puzzle = verdict.puzzle
    if not verdict.answers:
        return None

    def as_settled_as_the_end(length: int) -> bool:
        grid = Grid.of(puzzle.turns[:length], puzzle.players)
        left = Counter({True: len(verdict.solutions), False: verdict.open_readings})
        for candidate, table in legal_readings(grid, deal_solver(puzzle.players)):
            left[table.is_determined()] -= readings_behind(grid, candidate)
            if min(left.values()) < 0:
                return False
        return True

    return 1 + bisect_left(range(1, len(puzzle.turns)), True, key=as_settled_as_the_end)


def first_impossible_turn(puzzle: Puzzle) -> int:
    """For an impossible puzzle, the turn by which every reading has broken."""

    def is_impossible(length: int) -> bool:
        return not _has_legal_reading(Puzzle(puzzle.turns[:length], puzzle.fish, puzzle.players))

    return 1 + bisect_left(range(1, len(puzzle.turns)), True, key=is_impossible)


def why_impossible(puzzle: Puzzle) -> str:
    places: dict[str, dict[int, list[int]]] = {}
    for number, turn in enumerate(puzzle.turns, 1):
        for column, fish in enumerate(turn, 1):
            places.setdefault(fish, {}).setdefault(column, []).append(number)

    def with_turn(fish: str) -> str:
        return f"{fish} (turn {min(min(turns) for turns in places[fish].values())})"

    if strangers := [fish for fish in places if puzzle.fish and fish not in puzzle.fish]:
        return f"The list of fish lacks {listed(map(with_turn, strangers[:5]))}."
    if len(places) > fish_count(puzzle.players):
        once = [fish for fish, columns in places.items() if sum(map(len, columns.values())) == 1]
        rare = f" Seen only once: {listed(map(with_turn, once))}." if 0 < len(once) <= 5 else ""
        expected = f"{puzzle.players} players have only {fish_count(puzzle.players)}"
        return f"The turns show {len(places)} different fish, but {expected}.{rare}"
    for fish, columns in places.items():
        if len(columns) > 1:
            (odd, turns), *_, (usual, _) = sorted(columns.items(), key=lambda item: len(item[1]))
            return f"{fish} is in column {usual}, but also in column {odd} on {numbered('turn', turns[:5])}."
    grid = Grid.of(puzzle.turns, puzzle.players)
    if not grid.column_orders():
        room = f"there is room for {puzzle.players} players, {puzzle.players} suits and 2 answers"
        return f"The columns have {listed(grid.widths)} different fish, but {room}."
    return f"Every reading breaks a rule by turn {first_impossible_turn(puzzle)}."


def other_player_counts(verdict: Verdict) -> list[int]:
    """For a puzzle with no answer: the numbers of players that give one, or else the fewest that make it legal."""
    puzzle = verdict.puzzle
    if verdict.answers:
        return []
    others = [Puzzle(puzzle.turns, players=count) for count in PUZZLE_PLAYERS if count != puzzle.players]
    answered = [
        other.players
        for other in others
        if (grid := grid_of(other)) and any(determined_readings(grid, deal_solver(other.players)))
    ]
    if answered or verdict.open_readings:
        return answered
    return next(([other.players] for other in others if _has_legal_reading(other)), [])


def _has_legal_reading(puzzle: Puzzle) -> bool:
    grid = grid_of(puzzle)
    return bool(grid and grid.column_orders() and any(legal_readings(grid, deal_solver(puzzle.players))))
