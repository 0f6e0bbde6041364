"""Arguments into library calls."""
