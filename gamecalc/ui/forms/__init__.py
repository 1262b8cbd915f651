"""Input forms that belong to one page and are too large to sit in it."""
