"""Exact odds of a checked formula, as integer counts over one denominator."""
