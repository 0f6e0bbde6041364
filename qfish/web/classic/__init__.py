"""Classic Go Fish for one person against computers."""
