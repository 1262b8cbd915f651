"""A simulated tournament, to show the page before anything is uploaded."""

import random
from functools import cache
from itertools import combinations

from gamecalc.ratings.models import FITTED

TEMPLATE = """opponent rating,result,color
1820,1,white
1745,0.5,black
1910,0,white
"""

_RATINGS = [2310, 2265, 2240, 2195, 2170, 2120, 2085, 2040]


@cache
def simulated_pgn() -> str:
    """A round robin drawn from the over-the-board model."""
    dice = random.Random(3)
    games = []
    for first, second in combinations(range(len(_RATINGS)), 2):
        white, black = (first, second) if (first + second) % 2 else (second, first)
        chances = FITTED["over-the-board"].for_white(_RATINGS[white], _RATINGS[black])
        (result,) = dice.choices(["1-0", "1/2-1/2", "0-1"], chances)
        tags = {"Event": "Simulated round robin", "Result": result}
        for color, player in (("White", white), ("Black", black)):
            tags |= {color: f"Simulated {'ABCDEFGH'[player]}", f"{color}Elo": str(_RATINGS[player])}
        games.append(
            "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{result}\n"
        )
    return "\n".join(games)
