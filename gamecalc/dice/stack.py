"""Room to recurse, without changing the interpreter's limit.

A long sum or chain of steps is a deep tree, though it has no nesting to refuse.
"""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from gamecalc import budget

T = TypeVar("T")
P = ParamSpec("P")

_LOW = 30


def recursive(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function that follows a tree down. Once the stack is half full, it gets a new one."""

    @wraps(function)
    def with_room(*arguments: P.args, **named: P.kwargs) -> T:
        if _is_half_full():
            return budget.on_empty_stack(lambda: function(*arguments, **named))
        return function(*arguments, **named)

    return with_room


def _is_half_full() -> bool:
    try:
        sys._getframe(sys.getrecursionlimit() // 2)
    except ValueError:
        return False
    return True


def for_height(height: int, function: Callable[P, T]) -> Callable[P, T]:
    """The same for a function made from one node, which is not worth checking if that is low."""
    return recursive(function) if height > _LOW else function
