"""Spaced repetition and mock exams in the terminal."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["Collection", "Grade", "UserError"]

if TYPE_CHECKING:
    from swotup.model.errors import UserError
    from swotup.model.grade import Grade
    from swotup.study.collection import Collection

_MODULES = {"Collection": "study.collection", "Grade": "model.grade", "UserError": "model.errors"}


def __getattr__(name: str) -> object:
    # On demand, so that `swotup --help` does not wait for the database layer.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
