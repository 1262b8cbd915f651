"""A sheet of units and one rule: who beats whom, and what each unit is worth."""
