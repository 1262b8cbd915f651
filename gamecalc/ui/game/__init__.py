"""The parts of the page My game."""
