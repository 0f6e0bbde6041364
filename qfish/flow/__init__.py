"""The rules again as max-flow problems. Shares no encoding with the SAT path, so that it can check it."""
