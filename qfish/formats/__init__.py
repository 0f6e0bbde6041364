"""Text, bytes and IDs to values and back."""
