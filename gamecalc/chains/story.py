"""One sampled game, told turn by turn."""

from itertools import islice
from typing import Any

import numpy as np

from gamecalc.chains.notation import steps
from gamecalc.chains.notation.steps import TURN
from gamecalc.chains.player import Event, Player, Turn
from gamecalc.chains.rules import Game
from gamecalc.chains.solution import Solution, solve
from gamecalc.dice.notation.english import face_words
from gamecalc.formatting import Kind
from gamecalc.report import Column, Table

MOST_TURNS = 300


def one_game(game: Game, seed: int) -> list[Turn]:
    """From the set-up on, with best play. A very long game is cut off."""

    def choose(step: steps.Choose, player: Player) -> str:
        return _best_option(solve(game), step, player)

    return list(islice(Player(game, seed, choose).play(), MOST_TURNS + 1))


def _best_option(solution: Solution, step: steps.Choose, player: Player) -> str:
    states, columns = solution.situations[step]
    known = player.values | dict(zip(player.formulas.full_decks, player.decks, strict=True))
    known[TURN] = int(min(known[TURN], solution.last_distinct_turn))
    matches = np.ones(len(states), dtype=bool)
    for name, codes in columns.items():
        value = known[name]
        if name in player.named_by and player.named_by[name].type.is_pool:
            value = player.formulas.counter(player.named_by[name]).kept(value)
        matches &= codes == solution.codes.of(value)
    (state,) = states[matches]
    assert solution.play
    return list(step.options)[int(solution.play.policy[state] - solution.process.firsts[state])]


def story_table(game: Game, turns: list[Turn]) -> Table:
    trackers = game.rules.trackers
    columns = [
        Column("turn", "Turn", Kind.WHOLE),
        *(Column(f"tracker.{name}", name, Kind.WHOLE) for name in trackers),
        Column("events", "What happened", Kind.TEXT),
    ]
    return Table("One game", columns, [(t.number, *t.trackers, _told(game, t)) for t in turns])


def _told(game: Game, turn: Turn) -> str:
    if turn.number == 0:
        return "The game is set up."
    told = [words for event in turn.events if (words := _event(game, event))]
    if turn.ending:
        told.append("the game ends" + ("" if turn.ending == "end" else f" as “{turn.ending}”"))
    return "; ".join(told or ["nothing changes"]) + "."


def _event(game: Game, event: Event) -> str | None:
    step, value = event
    match step:
        case steps.Change(name=name) if name in game.rules.trackers:
            before, after = value
            change = f"{'rises' if after > before else 'falls'} by {abs(after - before)}"
            return None if after == before else f"{name} {change}"
        case steps.Change(name=name):
            return None if value == () else f"{name} is {_value(value)}"
        case steps.If() if game.rules.formulas[step].rolls:
            return f"{' '.join(step.formula.span.text.split())}? {'Yes' if value else 'No'}"
        case steps.Choose():
            return f"the player chooses “{value}”"
        case steps.Shuffle():
            return f"{step.deck} is shuffled"
    return None


def _value(value: Any) -> str:
    if type(value) is not tuple:
        return face_words(value)
    faces = ", ".join(map(face_words, value))
    return faces if len(value) == 1 else f"[{faces}]"
