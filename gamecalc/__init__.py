"""The odds and balance workbench for tabletop game designers."""
