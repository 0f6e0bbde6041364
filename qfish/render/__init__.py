"""Results into words, tables and JSON."""
