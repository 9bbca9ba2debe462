"""Spaced repetition and mock exams in the terminal."""

lazy from swotup.errors import UserError
lazy from swotup.model.state import Grade
lazy from swotup.services.collection import Collection

__version__ = "0.2.0"
__all__ = ["Collection", "Grade", "UserError"]
