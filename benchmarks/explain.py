"""Walkthroughs and grades: `python -m benchmarks.explain`."""

from qfish.game.puzzle import Puzzle
from qfish.game.readings import Candidate, Grid, candidates
from qfish.game.tally import CARDS, Tally


def effort(puzzle: Puzzle) -> int:
    """A yardstick that shares nothing with the grader: replay every reading in which nobody asks themselves, and add
    up the turns on which they fail."""
    grid = Grid.of(puzzle.turns, puzzle.players)
    return sum(_failing_turn(grid, reading) for reading in candidates(grid, grid.column_orders()))


def _failing_turn(grid: Grid, reading: Candidate) -> int:
    players = grid.players
    tally, fewest, most = Tally(players), [0] * players**2, [CARDS] * players**2
    for turn, (fish, suit, answer) in enumerate(zip(*(grid.columns[c] for c in reading.columns), strict=True), 1):
        asker, asked, yes = (turn - 1) % players, reading.seat_of[fish], answer == reading.yes
        for bound in (tally.bound(asker, suit, True), tally.bound(asked, suit, yes)):
            cell = bound.player * players + suit
            fewest[cell], most[cell] = max(fewest[cell], bound.fewest), min(most[cell], bound.most)
        if not _tighten(players, fewest, most) or (yes and not tally.can_spare_a_card(asked)):
            return turn
        if yes:
            tally.hand_over(asked, asker, suit)
    return 0


def _tighten(players: int, fewest: list[int], most: list[int]) -> bool:
    """Narrow the bounds by the sums of rows and columns. False if they cross."""
    cells = range(players**2)
    lines = [cells[n * players : (n + 1) * players] for n in range(players)] + [
        cells[n::players] for n in range(players)
    ]
    before = None
    while before != fewest + most:
        before = fewest + most
        for line in lines:
            low, high = sum(fewest[cell] for cell in line), sum(most[cell] for cell in line)
            for cell in line:
                fewest[cell], most[cell] = (
                    max(fewest[cell], CARDS - high + most[cell]),
                    min(most[cell], CARDS - low + fewest[cell]),
                )
                if fewest[cell] > most[cell]:
                    return False
    return True
