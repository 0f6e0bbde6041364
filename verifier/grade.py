"""How hard a puzzle is to solve with pencil and paper."""

from bisect import bisect_right

from qfish.game.puzzle import GRADES, Grade, Puzzle
from qfish.game.readings import Grid, candidates

GRADER_VERSION = 1

_CASES = (10, 18, 30)  # where medium, hard and expert begin, for five players


def grade(puzzle: Puzzle) -> Grade:
    """The grade of a puzzle that has an answer, from the readings left once nobody asks themselves."""
    grid = Grid.of(puzzle.turns, puzzle.players)
    cases = sum(1 for _ in candidates(grid, grid.column_orders()))
    return GRADES[bisect_right(_CASES, cases * 2.5 ** (5 - puzzle.players))]
