"""Errors that the user can fix."""

from collections.abc import Iterable
lazy from difflib import get_close_matches


class UserError(Exception):
    """Its message says where, what and what to do, and is shown without a traceback."""


class DamagedDatabase(UserError):
    """The database cannot be used until it is restored."""


def closest_match(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Returns the known name that `typed` is probably a misspelling of, if there is one."""
    return next(iter(get_close_matches(typed, list(known), 1, cutoff)), None)


def did_you_mean(suggestion: str | None, otherwise: str = "") -> str:
    """Returns the sentence that offers a suggestion, or `otherwise` if there is none."""
    return f'Did you mean "{suggestion}"?' if suggestion else otherwise
