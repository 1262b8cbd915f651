"""Solvers for whole fights."""
