"""One file for each calculator. `gamecalc.catalog` lists them."""
