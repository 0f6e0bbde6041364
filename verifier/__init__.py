"""Verdicts on games, puzzles and answers."""
