"""Many puzzles at once: executors, packs on disk, resuming and checking."""
