"""Answers, notes and presses as people write them. The puzzle's own names show where each name ends."""
