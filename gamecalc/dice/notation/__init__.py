"""From a formula's text to a checked tree, and back to plain English."""
