"""A play log from the JSON export of the BG Stats app."""

from collections import Counter
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from gamecalc.errors import FileError, quoted, suggest
from gamecalc.plays.log import Log, Record, UnusableGameError
from gamecalc.tables.cells import NumberReader, is_nothing, usual_spellings
from gamecalc.tables.sheet import Skipped, tidy
from gamecalc.tables.text import Limits, read_json


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_unset(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {key: value for key, value in fields.items() if value is not None}
        return fields


class _Player(_Model):
    id: int
    name: str = ""
    is_anonymous: bool = False


class _Title(_Model):
    id: int
    name: str
    cooperative: bool = False
    highest_wins: bool = True


class _Score(_Model):
    player_ref_id: int | None = None
    score: str = ""
    winner: bool = False
    rank: int = 0
    seat_order: int = 0
    start_position: str = ""
    start_player: bool = False
    role: str = ""

    @property
    def seat(self) -> int | None:
        position = self.start_position.strip()
        written = int(position) if position.isdecimal() and len(position) < 4 else 0
        return self.seat_order or written or int(self.start_player) or None


class _Play(_Model):
    game_ref_id: int
    play_date: str = ""
    ignored: bool = False
    uses_teams: bool = False
    player_scores: list[_Score] = []


class Export(_Model):
    games: list[_Title]
    plays: list[_Play]
    players: list[_Player] = []

    def titles(self) -> Counter[str]:
        """Each game's title with its number of plays."""
        names = {game.id: tidy(game.name) for game in self.games}
        return Counter(names[play.game_ref_id] for play in self.plays if play.game_ref_id in names)

    def log(self, title: str | None, *, lowest_wins: bool) -> Log:
        chosen = self._chosen(title)
        games = {game.id: game for game in self.games if tidy(game.name) == chosen}
        plays = [(n, play) for n, play in enumerate(self.plays, 1) if play.game_ref_id in games]
        scores = [score for _, play in plays for score in play.player_scores]
        factions = usual_spellings(tidy(score.role) for score in scores)
        read_score = NumberReader(score.score for score in scores)
        names = self._names()
        log = Log()

        def record(entry: _Score) -> Record:
            try:
                score = read_score(tidy(entry.score))
            except ValueError:
                score = None
                log.oddities["a score is not a number, and is not used"] += 1
            role = tidy(entry.role)
            faction = None if is_nothing(role) else factions[role]
            player = names.get(entry.player_ref_id)
            return Record(
                player, entry.seat, faction, score, max(entry.rank, 0) or None, entry.winner
            )

        for number, play in plays:
            game = games[play.game_ref_id]
            try:
                _require_competitive(play, game)
                lowest = lowest_wins or not game.highest_wins
                log.add(
                    list(map(record, play.player_scores)), None, play.play_date, lowest_wins=lowest
                )
            except UnusableGameError as reason:
                log.skipped.append(Skipped(number, str(reason)))
        if log.skipped:
            log.notes.append(
                "In a BG Stats export, a skipped line is the play's number in the file."
            )
        return log

    def _chosen(self, title: str | None) -> str:
        titles = self.titles()
        if not titles:
            raise FileError("This BG Stats export has no plays. Export it again with its plays.")
        if title is None and len(titles) == 1:
            return next(iter(titles))
        wanted = tidy(title or "")
        alike = [name for name in titles if name.casefold() == wanted.casefold()]
        if alike and title is not None:
            return wanted if wanted in alike else alike[0]
        problem = f"This export has {len(titles):,} games."
        if title is not None:
            problem = f"This export has no plays of {quoted(title)}.{suggest(title, titles)}"
        most = ", ".join(f"{quoted(name)} ({plays})" for name, plays in titles.most_common(8))
        raise FileError(f"{problem} Choose one with --title. The most played are {most}.")

    def _names(self) -> dict[int | None, str]:
        """Two people with one name stay apart, and the anonymous player is nobody."""
        named = {p.id: tidy(p.name) or f"Player {p.id}" for p in self.players if not p.is_anonymous}
        shared = Counter(named.values())
        return {
            id_: name if shared[name] == 1 else f"{name} ({id_})" for id_, name in named.items()
        }


def _require_competitive(play: _Play, game: _Title) -> None:
    if play.ignored:
        raise UnusableGameError("It is marked to be ignored in statistics.")
    if game.cooperative:
        raise UnusableGameError("It is a cooperative play.")
    if play.uses_teams:
        raise UnusableGameError("It is a team play.")


def read_export(data: bytes, limits: Limits) -> Export:
    limits.require_size(len(data))
    try:
        export = Export.model_validate(read_json(data))
    except ValidationError as error:
        fault = error.errors()[0]
        where = " > ".join(
            str(step + 1 if isinstance(step, int) else step) for step in fault["loc"]
        )
        problem = "is missing" if fault["type"] == "missing" else "has the wrong kind of value"
        raise FileError(
            f'This JSON is not a BG Stats export: "{where or "the top level"}" {problem}. '
            "Export it again from the app, or save the log as CSV."
        ) from None
    limits.require_rows(len(export.plays))
    return export
