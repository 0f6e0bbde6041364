"""Classic Go Fish: logs, the rules of order, what events claim, and a table with real cards."""
