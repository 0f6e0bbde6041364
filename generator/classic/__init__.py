"""Computer players of classic Go Fish, and seeded games between them."""
