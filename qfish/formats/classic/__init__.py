"""Classic Go Fish logs, as text and as JSON Lines."""
