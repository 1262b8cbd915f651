"""One chess game and the series that it belongs to."""

from collections.abc import Iterator
from typing import Annotated, Literal

from gamecalc.calculator import Choice, Integer, calculator
from gamecalc.errors import InputError
from gamecalc.formatting import Kind
from gamecalc.notes import Note, warning
from gamecalc.probability import uncertain, wilson
from gamecalc.ratings.elo import expected_score, rating_difference
from gamecalc.ratings.models import (
    MODEL_LABELS,
    Color,
    Model,
    game_chances,
    outside_data_note,
)
from gamecalc.ratings.series import half_points
from gamecalc.report import Answer, Basis, Column, Metric, Table

Outcome = Literal["win", "draw", "loss"]

MAX_GAMES = 10_000
MODEL = Choice(
    "Model",
    MODEL_LABELS,
    help="Classic is a rule of thumb for draws. The other two are fitted to real games.",
)
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_CHANCES = [
    Column("win", "Win", Kind.CHANCE),
    Column("draw", "Draw", Kind.CHANCE),
    Column("loss", "Loss", Kind.CHANCE),
]
_WIDEST_GAP = 600


def rating_input(label: str) -> Integer:
    return Integer(label, 0, 4_000, step=20, help="An Elo rating, from any one rating list.")


def _performance(opponent: int, score_rate: float) -> float:
    return opponent + rating_difference(min(max(score_rate, 0.01), 0.99))


def _assessment(surprise: float) -> str:
    if surprise > 0.2:
        return "Significantly better than expected"
    return "Below expectations" if surprise < -0.2 else "Close to expectations"


def _by_gap(rating: int, opponent: int, model: Model, color: Color) -> Table:
    """The mean rating stays where it is, so that only the gap changes."""
    middle, widest = (rating + opponent) / 2, max(_WIDEST_GAP, abs(rating - opponent) + 20)
    gaps = range(-(widest // 20) * 20, widest + 1, 20)
    rows = [(gap, *game_chances(middle + gap / 2, middle - gap / 2, model, color)) for gap in gaps]
    columns = [Column("rating_difference", "Rating difference", Kind.WHOLE), *_CHANCES]
    return Table("Chances by rating difference", columns, rows)


def _by_model(rating: int, opponent: int, color: Color) -> Table:
    rows = [(model, *game_chances(rating, opponent, model, color)) for model in MODEL_LABELS]
    return Table("The three models", [Column("model", "Model", Kind.TEXT), *_CHANCES], rows)


@calculator(
    "chess",
    "Chess game",
    presets={
        "An upset win": {},
        "The favorite loses": {"rating": 1800, "opponent": 1700, "result": "loss"},
        "A draw in a long series": {
            "rating": 1600,
            "opponent": 1500,
            "result": "draw",
            "games": 20,
            "wins": 12,
        },
        "A clean sweep": {"opponent": 1500, "wins": 10},
        "Grandmasters, with White": {
            "rating": 2700,
            "opponent": 2600,
            "model": "over-the-board",
            "color": "white",
        },
        "An online game": {"model": "online"},
    },
)
def chess(
    *,
    rating: Annotated[int, rating_input("Your rating")] = 1500,
    opponent: Annotated[int, rating_input("Opponent's rating")] = 1600,
    result: Annotated[
        Outcome,
        Choice(
            "This game's result",
            {"win": "Win", "draw": "Draw", "loss": "Loss"},
            help="One game of the series.",
        ),
    ] = "win",
    games: Annotated[
        int,
        Integer(
            "Games played",
            1,
            MAX_GAMES,
            help="The whole series against this opponent.",
            valid=lambda values: (values["wins"] + values["draws"], MAX_GAMES),
        ),
    ] = 10,
    wins: Annotated[
        int,
        Integer(
            "Games won",
            0,
            MAX_GAMES,
            help="Your wins in the series.",
            valid=lambda values: (0, values["games"] - values["draws"]),
        ),
    ] = 6,
    draws: Annotated[
        int,
        Integer(
            "Games drawn",
            0,
            MAX_GAMES,
            help="Draws in the series. If this game was a draw, at least one is counted.",
            valid=lambda values: (0, values["games"] - values["wins"]),
        ),
    ] = 0,
    model: Annotated[Model, MODEL] = "classic",
    color: Annotated[
        Color,
        Choice(
            "Your color",
            {"white": "White", "black": "Black", "unknown": "Unknown"},
            help="The fitted models give White an edge. Unknown averages both colors.",
        ),
    ] = "unknown",
) -> Answer:
    """What do two ratings predict, and how good was the result?"""
    if wins > games:
        raise InputError(f"Games won ({wins}) can't be more than games played ({games}).", "wins")
    if wins + draws > games:
        raise InputError(
            f"Games won ({wins}) plus games drawn ({draws}) can't be more than games played "
            f"({games}).",
            "draws",
        )
    expected = expected_score(rating - opponent)
    chances = game_chances(rating, opponent, model, color)
    drawn = min(games - wins, max(draws, result == "draw"))
    score_rate = (wins + drawn / 2) / games
    low, high = wilson(score_rate, games)

    def chance_of_this_score() -> float:
        scored = 2 * wins + drawn
        return uncertain(half_points([(chances, games)])[scored:].sum()) if scored else 1.0

    def notes() -> Iterator[Note | str]:
        if drawn > draws:
            yield warning(
                "This game was a draw, so one drawn game is counted into the series: "
                f"{wins} won, 1 drawn and {games - wins - drawn} lost."
            )
        if not {"win": wins, "draw": drawn, "loss": games - wins - drawn}[result]:
            yield warning(f"This game was a {result}, but the series has none. Check its counts.")
        if not 0.01 <= score_rate <= 0.99:
            yield (
                "A score this close to none or all of the points has no meaningful performance "
                f"rating, so the score rate is held at {'1' if score_rate < 0.5 else '99'}%."
            )
        if note := outside_data_note(rating, opponent, model):
            yield note

    return Answer(
        [
            Metric("win_chance", "Winning chance", Kind.CHANCE, chances.win),
            Metric("draw_chance", "Draw chance", Kind.CHANCE, chances.draw),
            Metric("loss_chance", "Losing chance", Kind.CHANCE, chances.loss),
            Metric(
                "expected_score",
                "Expected score",
                Kind.CHANCE,
                expected,
                "Your share of the points by the Elo formula, whatever the model.",
            ),
            Metric("actual_score", "Actual score", Kind.CHANCE, _POINTS[result]),
            Metric("assessment", "Assessment", Kind.TEXT, _assessment(_POINTS[result] - expected)),
            Metric("rating_difference", "Rating difference", Kind.CHANGE, rating - opponent),
            Metric("win_rate", "Win rate", Kind.CHANCE, wins / games),
            Metric(
                "performance_rating",
                "Performance rating",
                Kind.WHOLE,
                _performance(opponent, score_rate),
                "The rating that would expect your score in the series.",
            ),
            Metric(
                "performance_low", "Performance, 95% low", Kind.WHOLE, _performance(opponent, low)
            ),
            Metric(
                "performance_high",
                "Performance, 95% high",
                Kind.WHOLE,
                _performance(opponent, high),
            ),
            Metric(
                "chance_at_least_this_score",
                "This score or better",
                Kind.CHANCE,
                chance_of_this_score,
                "How often the series would go at least this well if the ratings are right.",
            ),
        ],
        {
            "models": lambda: _by_model(rating, opponent, color),
            "gaps": lambda: _by_gap(rating, opponent, model, color),
        },
        notes,
        Basis.RULE_OF_THUMB if model == "classic" else Basis.FITTED,
    )
