"""The parts of the dice lab's page."""
