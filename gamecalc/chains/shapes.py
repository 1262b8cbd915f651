"""The commonest shapes of rules, which a form can write and read back."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

_RANGE = re.compile(r" in -?\d+\.\.-?\d+$")
_NUMBER = r"(\d{1,9})"
_CHIP = re.compile(rf"{_NUMBER}(?: \+ (?:{_NUMBER} )?(danger))?:{_NUMBER}")

Kept = Literal["nothing", "half", "everything"]
_ON_A_BUST: dict[Kept, str] = {
    "nothing": '(points = 0; end "bust")',
    "half": '(points = points // 2; end "bust")',
    "everything": 'end "bust"',
}


class Shape(ABC):
    title: ClassVar[str]

    @abstractmethod
    def text(self) -> str: ...

    @classmethod
    @abstractmethod
    def _guessed(cls, text: str) -> Self:
        """Raises LookupError where a part is missing."""

    @classmethod
    def of(cls, text: str) -> Self | None:
        """The shape that writes these rules, apart from spaces and the ranges of sliders."""
        try:
            shape = cls._guessed(text)
        except LookupError:
            return None
        return shape if _essence(shape.text()) == _essence(text) else None


def _essence(text: str) -> list[str]:
    lines = filter(None, (" ".join(line.split()) for line in text.splitlines()))
    return [line if line.startswith("track") else _RANGE.sub("", line) for line in lines]


def _found(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    if match is None:
        raise LookupError(pattern)
    return match[1].strip()


def _slider(name: str, value: int, low: int, high: int) -> str:
    return f"{name} = {value} in {min(low, value)}..{high if value < high else 2 * value}"


def _value(name: str, text: str) -> int:
    return int(_found(rf"\b{name} = {_NUMBER}", text))


def _kept(text: str) -> Kept:
    return next((kept for kept, step in _ON_A_BUST.items() if step in text), "nothing")


@dataclass(frozen=True)
class Race(Shape):
    title = "A race"
    finish: int = 50
    move: str = "2d6"
    head_start: int = 0
    exact: bool = False

    def text(self) -> str:
        start = "(seat - 1) * head_start"
        steps = [f"position += {self.move}", 'if position >= finish then end "home"']
        if self.exact:
            start = f"min({start}, finish - 1)"
            steps = [
                f"move = {self.move}",
                "if position + move <= finish then position += move",
                'if position == finish then end "home"',
            ]
        sliders = [
            _slider("finish", self.finish, 1, 100),
            _slider("head_start", self.head_start, 0, 12),
        ]
        return _rules([*sliders, f"track position = {start}"], steps)

    @classmethod
    def _guessed(cls, text: str) -> Self:
        move = _found(r"(?:move =|position \+=) (.*)", text)
        return cls(_value("finish", text), move, _value("head_start", text), "move =" in text)


@dataclass(frozen=True)
class Clocks(Shape):
    title = "A progress clock against a danger clock"
    progress: int = 6
    danger: int = 4
    roll: str = "2d6"
    target: int = 7

    def text(self) -> str:
        return _rules(
            [
                _slider("progress_clock", self.progress, 1, 20),
                _slider("danger_clock", self.danger, 1, 20),
                _slider("target", self.target, 1, 20),
                "track progress = 0; track danger = 0",
            ],
            [
                f"if {self.roll} >= target then progress += 1 else danger += 1",
                'if progress >= progress_clock then end "success"',
                'if danger >= danger_clock then end "failure"',
            ],
        )

    @classmethod
    def _guessed(cls, text: str) -> Self:
        clocks = _value("progress_clock", text), _value("danger_clock", text)
        return cls(*clocks, _found(r"if (.*) >= target", text), _value("target", text))


@dataclass(frozen=True)
class LuckWithDice(Shape):
    title = "Push your luck with dice"
    roll: str = "d6"
    bust_on: int = 1
    kept: Kept = "nothing"
    most_points: int = 100

    def text(self) -> str:
        return _rules(
            [_slider("bust_on", self.bust_on, 1, 6), f"track points = 0 in 0..{self.most_points}"],
            [
                f"roll = {self.roll}",
                f"if roll <= bust_on then {_ON_A_BUST[self.kept]}",
                "points += roll",
                'choose("hold": end "banked", "roll": pass)',
            ],
            "score points",
        )

    @classmethod
    def _guessed(cls, text: str) -> Self:
        most = int(_found(rf"points = 0 in 0\.\.{_NUMBER}", text))
        return cls(_found(r"roll = (.*)", text), _value("bust_on", text), _kept(text), most)


class Chip(NamedTuple):
    copies: int
    points: int
    danger: int

    def __str__(self) -> str:
        danger = {0: "", 1: " + danger"}.get(self.danger, f" + {self.danger} danger")
        return f"{self.points}{danger}:{self.copies}"


@dataclass(frozen=True)
class LuckWithBag(Shape):
    title = "Push your luck with a bag"
    chips: tuple[Chip, ...] = (Chip(4, 1, 1), Chip(2, 2, 2), Chip(1, 3, 3), Chip(2, 1, 0))
    limit: int = 7
    kept: Kept = "half"

    def text(self) -> str:
        return _rules(
            [
                _slider("limit", self.limit, 0, 20),
                f"deck bag = {{{', '.join(map(str, self.chips))}}}",
                "track points = 0; track danger = 0",
            ],
            [
                "chip = draw(1, bag)",
                "points += chip; danger += chip.danger",
                f"if danger > limit then {_ON_A_BUST[self.kept]}",
                'choose("stop": end "stopped", "draw": pass)',
            ],
            "score points",
        )

    @classmethod
    def _guessed(cls, text: str) -> Self:
        chips = tuple(
            Chip(int(copies), int(points), int(danger or 1) if word else 0)
            for points, danger, word, copies in _CHIP.findall(_found(r"bag = \{(.*)\}", text))
        )
        return cls(chips, _value("limit", text), _kept(text))


def _rules(set_up: list[str], steps: list[str], *closing: str) -> str:
    return "\n".join([*set_up, "each turn", *(f"  {step}" for step in steps), *closing])
