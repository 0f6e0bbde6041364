"""Classic Go Fish results in words and as JSON."""
