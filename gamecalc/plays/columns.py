"""Which column of a play log holds what."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from gamecalc.report import unknown
from gamecalc.tables.sheet import Sheet, words

# The likeliest spelling comes first, without spaces or signs.
_SPELLINGS = {
    "game": "gameid gamenum gamenumber gameno gamenr game# playid playnum playnumber playno play# "
    "matchid sessionid playtestid game play match session playtest test id # no",
    "player": "player playername name playerid tester playtester user username who person",
    "seat": "seat seatorder seatnumber seatno seat# turnorder playorder playerorder startposition "
    "startingposition startorder order turn firstplayer startplayer startingplayer wentfirst",
    "faction": "faction factionname corporation corp character role race class deck hero leader "
    "civilization civ nation army side",
    "score": "score finalscore totalscore totalpoints points victorypoints vp vps pts total",
    "place": (
        "place rank placement finish finalplace finalrank finishposition ranking standing position"
    ),
    "winner": "winner iswinner won win winners haswon victory result outcome",
    "version": (
        "version rulesversion ruleversion gameversion ver rules ruleset build revision edition"
    ),
    "date": "date playdate dateplayed playedon day when timestamp",
}
ROLES = tuple(_SPELLINGS)
PLAYER_ROLES = ("player", "seat", "faction", "score", "place", "winner")
_ROLE_OF = {
    spelling: (role, likelihood)
    for role, spellings in _SPELLINGS.items()
    for likelihood, spelling in enumerate(spellings.split())
}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
_SLOT = re.compile(r"[0-9]{1,2}|[a-l]")


@dataclass(frozen=True)
class Layout:
    roles: dict[str, int]
    """Columns that hold one role for the whole row."""
    slots: dict[str, dict[str, int]]
    """In a wide log, each player's own columns, in the order that they appear."""
    in_seat_order: bool = False
    """Whether the headers themselves say so, as First player and Second player do."""

    def headers(self, sheet: Sheet) -> dict[str, str]:
        """What was taken for each role, in words."""
        taken = {role: [self.roles[role]] if role in self.roles else [] for role in ROLES}
        for slot in self.slots.values():
            for role, column in slot.items():
                taken[role].append(column)
        return {role: ", ".join(sheet.headers[c] for c in cs) for role, cs in taken.items() if cs}


def is_known(header: str) -> bool:
    return "".join(words(header)) in _ROLE_OF or _slot_and_role(header) is not None


def _slot_and_role(header: str) -> tuple[str, str] | None:
    """
    >>> _slot_and_role("P1 score"), _slot_and_role("player_a"), _slot_and_role("settlement1")
    (('1', 'score'), ('a', 'player'), None)
    """
    written = words(header)
    if written[1:] == ("place",) and written[0] in ORDINALS:
        return None  # First place names who came first
    parts = [str(ORDINALS.index(p) + 1) if p in ORDINALS else p for p in written]
    slots = [part for part in parts if _SLOT.fullmatch(part)]
    rest = [part for part in parts if part not in (*slots, "p", "player", "s")]
    if len(slots) != 1 or len(parts) == 1:
        return None
    role = _ROLE_OF.get("".join(rest) or "player", ("",))[0]
    return (slots[0], role) if role in PLAYER_ROLES else None


def find_layout(sheet: Sheet, chosen: Mapping[str, str]) -> Layout:
    """`chosen` gives a role its header, or none with "". That header loses its guessed role.

    In a wide log, a role can be given each player's header in turn, separated by commas.
    """
    picked: dict[str, list[int]] = {}
    for role, header in chosen.items():
        if role not in ROLES:
            raise unknown("column role", role, ROLES)
        headers = [header] if header in sheet.headers else header.split(",")
        picked[role] = [sheet.column(part) for part in headers if part.strip()]
    taken = {column for columns in picked.values() for column in columns}

    in_seat_order = ("second", "player") in map(words, sheet.headers)
    guesses = []
    slots: dict[str, dict[str, int]] = defaultdict(dict)
    for column, header in enumerate(sheet.headers):
        if column in taken or not any(cells[column] for _, cells in sheet.rows):
            continue
        is_a_seats_own = in_seat_order and words(header) == ("first", "player")
        if not is_a_seats_own and (guess := _ROLE_OF.get("".join(words(header)))):
            guesses.append((guess[1], guess[0], column))
        elif (found := _slot_and_role(header)) and found[1] not in picked:
            slots[found[0]].setdefault(found[1], column)
    roles = {
        role: column for _, role, column in sorted(guesses, reverse=True) if role not in picked
    }
    roles |= {role: columns[0] for role, columns in picked.items() if len(columns) == 1}

    sessions = [column for _, _, column in guesses if words(sheet.headers[column])[0] == "session"]
    if sessions and roles.get("game") != sessions[0]:
        roles["session"] = sessions[0]

    several = {role: columns for role, columns in picked.items() if len(columns) > 1}
    if not several and (len(slots) < 2 or _is_long(sheet, roles)):
        return Layout(roles, {})
    for role, columns in several.items():
        names = [*slots, *(f"#{number}" for number in range(len(columns)))]
        for name, column in zip(names, columns, strict=False):
            slots[name][role] = column
    whole_row = ("game", "version", "date", "winner", "seat")
    shared = {role: roles[role] for role in whole_row if role in roles}
    return Layout(shared, dict(sorted(slots.items()) if in_seat_order else slots), in_seat_order)


def _is_long(sheet: Sheet, roles: Mapping[str, int]) -> bool:
    """Numbered columns in a long log are something else, such as the score in each round."""
    if "game" not in roles or not roles.keys() & {"player", "seat", "faction"}:
        return False
    return len({cells[roles["game"]] for _, cells in sheet.rows}) <= len(sheet.rows) / 2
