"""A player's chance to win a board game, from five ratings."""

from collections.abc import Iterator
from typing import Annotated

from gamecalc.calculator import Integer, calculator
from gamecalc.formatting import Kind, chance, number
from gamecalc.report import Answer, Basis, Column, Metric, Table

BANDS = {"Low": 25, "Moderate": 50, "High": 75, "Very High": 100}
"""Each rating with the score at which the next one starts."""
EXPERT_BEATS_NOVICE = {1: 0.99, 2: 0.92, 3: 0.80, 4: 0.68, 5: 0.55}
"""Head to head, by luck. An assumption, not a measurement."""

_PARTS = [
    Column("part", "Part", Kind.TEXT),
    Column("value", "Value", Kind.NUMBER),
    Column("weight", "Weight", Kind.WHOLE),
    Column("points", "Points", Kind.NUMBER),
]


def _weight(part: str) -> Integer:
    return Integer(
        f"{part} weight", 0, 10, help="Score points for each point of it.", advanced=True
    )


def table_win_chance(skill: int, opponent_skill: int, players: int, luck: int) -> float:
    expert = EXPERT_BEATS_NOVICE[luck]
    opponent_strength = float((expert / (1 - expert)) ** ((opponent_skill - skill) / 4))
    return 1 / (1 + (players - 1) * opponent_strength)


@calculator(
    "board-game",
    "Board game win chance",
    presets={
        "Regular at a light game": {},
        "Beginner at a lucky party game": {"skill": 2, "complexity": 3, "players": 6, "luck": 5},
        "Expert in a duel of skill": {"skill": 5, "complexity": 1, "players": 2, "luck": 1},
        "Regular at a midweight game": {"complexity": 3},
        "Novice among experts": {"skill": 1, "opponent_skill": 5, "complexity": 4, "luck": 2},
    },
)
def board_game(
    *,
    skill: Annotated[int, Integer("Your skill", 1, 5, help="1 is a novice, 5 an expert.")] = 3,
    complexity: Annotated[
        int, Integer("Game complexity", 1, 5, help="1 is Uno, 5 is Twilight Imperium.")
    ] = 2,
    players: Annotated[int, Integer("Players", 2, 8, help="Everyone, you included.")] = 4,
    luck: Annotated[int, Integer("Luck", 1, 5, help="1 is chess, 5 is Monopoly.")] = 3,
    opponent_skill: Annotated[
        int, Integer("Opponents' skill", 1, 5, help="Changes only the chance at this table.")
    ] = 3,
    skill_weight: Annotated[int, _weight("Skill")] = 5,
    alignment_weight: Annotated[int, _weight("Alignment")] = 5,
    competition_weight: Annotated[int, _weight("Competition")] = 5,
    luck_weight: Annotated[int, _weight("Low luck")] = 5,
) -> Answer:
    """How likely is a player to win, given skill, luck and the size of the table?"""
    competition = max(0.0, 5 - (players - 2) / 2)
    alignment = max(0.0, 5 - abs(skill - complexity) / 2)
    parts = [
        ("Skill", skill, skill_weight),
        ("Alignment", alignment, alignment_weight),
        ("Competition", competition, competition_weight),
        ("Low luck", 6 - luck, luck_weight),
    ]
    raw_score = sum(value * weight for _, value, weight in parts)
    score = min(max(raw_score, 0.0), 100.0)
    rating = next((name for name, end in BANDS.items() if score < end), "Very High")
    uncapped = skill * (6 - luck) / (5 * players)

    def notes() -> Iterator[str]:
        if uncapped > 1:
            yield f"The rule of thumb gives {chance(uncapped, 0)}, so its chance is capped at 100%."
        if raw_score > score:
            yield f"The parts add up to {number(raw_score)}, so the score is held at 100."

    return Answer(
        [
            Metric(
                "table_win_probability",
                "Chance at this table",
                Kind.CHANCE,
                table_win_chance(skill, opponent_skill, players, luck),
                "It weighs your skill against your opponents', so a whole table's chances add up "
                "to 100%. It assumes how often an expert beats a novice.",
            ),
            Metric("fair_share", "Fair share", Kind.CHANCE, 1 / players, "If all were equal."),
            Metric(
                "win_probability",
                "Estimated win probability",
                Kind.CHANCE,
                min(uncapped, 1.0),
                "A rule of thumb from your skill, the game's luck and the number of players.",
            ),
            Metric(
                "score",
                "Win probability score",
                Kind.NUMBER,
                score,
                "A rule of thumb, out of 100, for how well the game suits you.",
            ),
            Metric("rating", "Rating", Kind.TEXT, rating),
            Metric("raw_score", "Score before the cap", Kind.NUMBER, raw_score),
            Metric("alignment_score", "Alignment", Kind.NUMBER, alignment),
            Metric("competition_score", "Competition", Kind.NUMBER, competition),
        ],
        {"parts": lambda: Table("Score parts", _PARTS, [(*p, p[1] * p[2]) for p in parts])},
        notes,
        Basis.RULE_OF_THUMB,
    )
