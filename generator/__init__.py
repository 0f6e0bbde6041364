"""Random valid games, scrambled into fair puzzles."""
