"""Play logs: reading them, and what they say about a game's balance."""
