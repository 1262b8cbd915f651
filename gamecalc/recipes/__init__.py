"""Formulas that forms write for the user, and read back."""
