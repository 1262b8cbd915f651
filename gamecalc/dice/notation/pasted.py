"""Notation that means different things in different tools: what to ask, and what to point out."""

import re

from gamecalc.dice.errors import FormulaError, Hint, Reading, Span
from gamecalc.dice.notation.scanner import Scanner, plain_operator

_UNSUPPORTED = {
    "@": "@attributes come from a character sheet, and are not supported. "
    "Name the number instead, as in: bonus = 3; d20 + bonus",
    "?{": "?{queries} are not supported. A named number becomes a slider: bonus = 3; d20 + bonus",
    "xo": "xo (explode once) is not supported. Write ! and set the explosion depth to 1.",
    "cf": "cf (count failures) is not supported. "
    "Count the low faces with cs, as in cs<=2, or subtract them with df, as in cs>=8df1.",
}
UNSUPPORTED = re.compile("|".join(map(re.escape, _UNSUPPORTED)))


def refuse_unsupported(scanner: Scanner) -> None:
    if match := scanner.peek(UNSUPPORTED):
        raise FormulaError(_UNSUPPORTED[match[0]], scanner.span(match))


def ambiguous(problem: str, span: Span, rewrites: dict[str, str]) -> FormulaError:
    readings = [Reading(meaning, span.replaced(text)) for meaning, text in rewrites.items()]
    return FormulaError(f"{problem} Choose what you mean.", span, readings)


def hint(message: str, span: Span, meaning: str, rewrite: str) -> Hint:
    return Hint(message, Reading(meaning, span.replaced(rewrite)))


def strict_comparison(sign: Span) -> Hint:
    return hint(
        f"{sign.text} leaves out the number itself here. Roll20 includes it.",
        sign,
        f"Include the number ({sign.text}=)",
        f"{sign.text}=",
    )


def count_or_total(comparison: Span, sign: str, target: str) -> FormulaError:
    operator = plain_operator(sign)
    bound = target if target.isdecimal() else f"({target})"
    rewrites = {}
    if operator in "<>":
        rewrites[f"Count the dice {operator}= {target}, as Roll20 does"] = f"cs{operator}={bound}"
    rewrites[f"Count the dice {operator} {target}"] = f"cs{operator.replace('==', '=')}{bound}"
    rewrites[f"Is the total {operator} {target}?"] = f" {operator} {target}"
    return ambiguous("This could count single dice or test their total.", comparison, rewrites)


def d66(term: Span, count: str) -> FormulaError:
    digits = "10 * d6 + d6"
    if count not in ("", "1"):
        digits = f"repeat({count}, {digits})"
    elif term.replaced("").strip():
        digits = f"({digits})"
    return ambiguous(
        "d66 usually means two d6 read as digits, but could be a die with 66 sides.",
        term,
        {"Two d6 as tens and units": digits, "A die with 66 sides": f"{count}d{{1..66}}"},
    )


def reroll_kind(letter: Span) -> FormulaError:
    return ambiguous(
        "r rerolls once in some tools, and again and again in others.",
        letter,
        {"Reroll once": "ro", "Reroll until it no longer matches": "rr"},
    )


def explode_or_differ(sign: Span) -> FormulaError:
    return ambiguous(
        "!= right after dice could explode on that face, or test for any other total.",
        sign,
        {"Explode on that face": "!", "Is the total anything else?": " != "},
    )


def times_or_explode(letter: Span) -> FormulaError:
    return ambiguous(
        "x and a number could multiply the total, or explode on that face.",
        letter,
        {"Multiply the total": " * ", "Explode on that face": "!"},
    )


def out_of_order(modifiers: Span, ordered: list[str]) -> FormulaError:
    rewrites = {"Apply them in that order": "".join(ordered)}
    if "!" in ordered:
        rewrites["The same, with explosions adding to their own die"] = "".join(
            "!!" if modifier == "!" else modifier for modifier in ordered
        )
    return ambiguous(
        "Modifiers go in this order: reroll, explode, min or max, keep or drop, count.",
        modifiers,
        rewrites,
    )
