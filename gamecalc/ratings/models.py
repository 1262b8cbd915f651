"""Three models of a game's win, draw and loss chances."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gamecalc.ratings.elo import expected_score

Model = Literal["classic", "online", "over-the-board"]
Color = Literal["white", "black", "unknown"]

MODEL_LABELS: dict[Model, str] = {
    "classic": "Classic",
    "online": "Online",
    "over-the-board": "Over the board",
}


class Chances(NamedTuple):
    win: float
    draw: float
    loss: float

    def for_opponent(self) -> "Chances":
        return Chances(self.loss, self.draw, self.win)


@dataclass(frozen=True)
class Davidson:
    """White wins : draw : Black wins = exp(x/2) : exp(v) : exp(-x/2).

    x = s (white - black + h) ln(10) / 400. The slope s and the draw term v are polynomials,
    lowest power first, in the level z = (mean rating - 2000) / 400.
    """

    mean_ratings: tuple[float, float]
    """The mean rating is held within these, where the data was."""
    slope: tuple[float, ...]
    white_edge: float
    draw_term: tuple[float, ...]

    def for_white(self, white: float, black: float) -> Chances:
        low, high = self.mean_ratings
        level = (min(max((white + black) / 2, low), high) - 2000) / 400
        slope = sum(c * level**power for power, c in enumerate(self.slope))
        draw_term = sum(c * level**power for power, c in enumerate(self.draw_term))
        x = slope * (white - black + self.white_edge) * math.log(10) / 400
        win, draw, loss = math.exp(x / 2), math.exp(draw_term), math.exp(-x / 2)
        total = win + draw + loss
        return Chances(win / total, draw / total, loss / total)


FITTED: dict[Model, Davidson] = {
    "online": Davidson((1000, 3200), (0.825,), 23.2, (-1.734, 0.260)),
    "over-the-board": Davidson((2000, 2800), (0.973, 0.725), 38.1, (-0.104, 0.326, 0.240)),
}


def classic(rating_difference: float) -> Chances:
    draw = 0.05 + 0.15 * max(0, 1 - abs(rating_difference) / 400)
    decisive = 1 - draw
    return Chances(
        expected_score(rating_difference) * decisive,
        draw,
        expected_score(-rating_difference) * decisive,
    )


def game_chances(rating: float, opponent: float, model: Model, color: Color) -> Chances:
    """One game's chances for the first player. An unknown color averages the two."""
    if model == "classic":
        return classic(rating - opponent)
    as_white = FITTED[model].for_white(rating, opponent)
    as_black = FITTED[model].for_white(opponent, rating).for_opponent()
    if color == "unknown":
        return Chances(*((w + b) / 2 for w, b in zip(as_white, as_black, strict=True)))
    return as_white if color == "white" else as_black


def outside_data_note(rating: float, opponent: float, model: Model) -> str | None:
    """A warning where a fitted model is used beyond the ratings it was fitted on."""
    if model == "classic":
        return None
    low, high = FITTED[model].mean_ratings
    mean = (rating + opponent) / 2
    if low <= mean <= high:
        return None
    side, edge = ("under", low) if mean < low else ("over", high)
    return (
        f"Games with a mean rating {side} {edge:.0f} were almost absent from the {model} model's "
        f"data, so this pairing is treated as one at {edge:.0f}. Take it as a rough guide."
    )
