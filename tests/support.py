"""Puzzles of each kind, all made by qfish itself, and ways to write them down."""

import sys
from functools import cache
from itertools import count
from pathlib import Path

from hypothesis import strategies as st

import qfish

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
QFISH = [sys.executable, "-m", "qfish"]

MANUAL_EXAMPLE = """\
players: 1, 2, 3
suits: A, B, C
1 asks 2 for A: yes
2 asks 1 for B: no
3 asks 1 for C: yes
1 asks 2 for C: yes
2 asks 3 for A: no
"""


@cache
def made(seed="tests", players=5):
    return next(qfish.generate(seed=seed, players=players))


def entries(*players):
    return st.builds(made, st.integers(0, 10**6), st.sampled_from(players or [5]))


def cut(puzzle, turns):
    return qfish.Puzzle(puzzle.turns[:turns], puzzle.fish)


def _first(wanted, shorten=0):
    puzzles = (cut(made(seed).puzzle, -shorten or None) for seed in count())
    return next(puzzle for puzzle in puzzles if wanted(qfish.solve(puzzle)))


@cache
def full():
    """A fair puzzle in which every fish appears."""
    return next(made(seed) for seed in count() if not made(seed).puzzle.unseen)


@cache
def ambiguous():
    return _first(
        lambda verdict: len(verdict.answers) == 2 and not verdict.open_readings and not verdict.puzzle.unseen, 1
    )


@cache
def unique_but_open():
    return _first(lambda verdict: verdict.status == "unique" and verdict.open_readings, 1)


@cache
def with_unseen_card():
    return _first(lambda verdict: any(set(verdict.puzzle.unseen) & set(hand) for hand in verdict.answers[0].values()))


def typed(turns, separator=", "):
    return "".join(separator.join(turn) + "\n" for turn in turns)


def as_json(puzzle):
    return qfish.entry_line(qfish.Entry(puzzle))


def answer_text(hands):
    return "".join(f"{player}: {', '.join(cards)}\n" for player, cards in hands.items())


def presses_of(hands):
    return [fish for player, cards in hands.items() for fish in (player, *cards)]


def log_lines(number, puzzle, solution=None, separator=", "):
    lines = ["Fish shown:", *(separator.join(turn) for turn in puzzle.turns)]
    if solution:
        hands = "".join("{" + ", ".join((player, *cards)) + "}" for player, cards in solution.hands.items())
        lines += ["Players are in position 3, cards in position 1, and responses in position 2."]
        lines += [f"Player order is: {', '.join(solution.seats)}", f"Solution: {hands}"]
    return [f"[Superpofishin' #{number}] {line}" for line in lines]


def write(name, text):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name
