"""A simulated play log, to show the page before anything is uploaded, and a blank template."""

from functools import cache

import numpy as np

TEMPLATE = """game,player,seat,faction,winner,place,score,version,date
1,Player A,1,Red,yes,1,52,v1,2026-01-10
1,Player B,2,Blue,no,2,47,v1,2026-01-10
2,Player B,1,Red,no,2,44,v1,2026-01-10
2,Player A,2,Blue,yes,1,58,v1,2026-01-10
"""

_PLAYERS = dict(zip("ABCDEFGH", [0.7, 0.4, 0.2, 0, 0, -0.2, -0.4, -0.6], strict=True))
_FACTIONS = {"Alchemists": 0.7, "Builders": 0, "Corsairs": 0, "Druids": -0.1, "Envoys": -0.2}
_FIRST_SEAT_EDGE = {"v1": 0.9, "v2": 0.2}


@cache
def simulated_log(games: int = 120) -> str:
    """Four-player games with a strong faction, and a first-seat edge that version 2 trims."""
    random = np.random.RandomState(2)  # the legacy generator gives the same log in every release
    lines = ["game,player,seat,faction,score,version"]
    for game in range(1, games + 1):
        version = "v1" if game <= games / 2 else "v2"
        players, factions = (random.permutation(list(names))[:4] for names in (_PLAYERS, _FACTIONS))
        for seat, (player, faction) in enumerate(zip(players, factions, strict=True), 1):
            strength = (
                _PLAYERS[player] + _FACTIONS[faction] + (seat == 1) * _FIRST_SEAT_EDGE[version]
            )
            score = round(60 + 8 * (strength + random.gumbel()))
            lines.append(f"{game},Player {player},{seat},{faction},{score},{version}")
    return "\n".join(lines) + "\n"
