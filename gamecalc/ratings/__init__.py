"""Chess ratings: Elo, draw models, matches and tournament records."""
