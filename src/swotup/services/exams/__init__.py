"""Exam dates, the daily plans for them, and readiness."""
