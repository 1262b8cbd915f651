"""The parts of the turns page."""
