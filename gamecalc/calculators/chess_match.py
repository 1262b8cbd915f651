"""A chess match, from any score."""

from typing import Annotated, Literal

from gamecalc.calculator import Choice, Integer, calculator
from gamecalc.calculators.chess import MODEL, rating_input
from gamecalc.formatting import Kind
from gamecalc.probability import uncertain
from gamecalc.ratings.models import Color, Model, game_chances, outside_data_note
from gamecalc.ratings.series import half_points
from gamecalc.report import Answer, Basis, Column, Metric, Table

_SCORES = [
    Column("points", "Your points from here", Kind.NUMBER),
    Column("opponent_points", "Opponent's points from here", Kind.NUMBER),
    Column("final_lead", "Final lead", Kind.WHOLE),
    Column("probability", "Chance", Kind.CHANCE),
]


@calculator(
    "chess-match",
    "Chess match",
    presets={
        "A world championship": {},
        "One down with four to play": {"games": 4, "lead": -1},
        "Must win with Black": {"opponent": 2780, "games": 1, "lead": -1, "color": "black"},
        "An online match": {"rating": 1650, "opponent": 1500, "games": 10, "model": "online"},
    },
)
def chess_match(
    *,
    rating: Annotated[int, rating_input("Your rating")] = 2780,
    opponent: Annotated[int, rating_input("Opponent's rating")] = 2730,
    games: Annotated[int, Integer("Games left", 1, 1_000, help="All of them are played.")] = 14,
    lead: Annotated[
        int, Integer("Your lead", -100, 100, help="Your wins minus your losses so far.")
    ] = 0,
    model: Annotated[Model, MODEL] = "over-the-board",
    color: Annotated[
        Literal["white", "black"],
        Choice(
            "Your next color", {"white": "White", "black": "Black"}, help="Colors then alternate."
        ),
    ] = "white",
) -> Answer:
    """Who wins a match, from the start or from any score?"""
    other: Color = "black" if color == "white" else "white"
    chances = half_points(
        [
            (game_chances(rating, opponent, model, color), (games + 1) // 2),
            (game_chances(rating, opponent, model, other), games // 2),
        ]
    )
    level = games - lead  # the half points that would tie the match

    def between(first: int, last: int) -> float:
        scores = range(len(chances))[max(first, 0) : max(last + 1, 0)]
        if len(scores) in (0, len(chances)):
            return float(bool(scores))
        return uncertain(chances[scores.start : scores.stop].sum())

    def scores() -> Table:
        rows = [(h / 2, games - h / 2, h - level, uncertain(p)) for h, p in enumerate(chances)]
        return Table("Final scores", _SCORES, rows)

    return Answer(
        [
            Metric("match_win", "You win the match", Kind.CHANCE, between(level + 1, 2 * games)),
            Metric("match_tie", "Tied match", Kind.CHANCE, between(level, level)),
            Metric("match_loss", "You lose the match", Kind.CHANCE, between(0, level - 1)),
        ],
        {"scores": scores},
        lambda: filter(None, [outside_data_note(rating, opponent, model)]),
        Basis.RULE_OF_THUMB if model == "classic" else Basis.FITTED,
    )
