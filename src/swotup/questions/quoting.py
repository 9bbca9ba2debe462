"""Puts text into Markdown as code."""

import re


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def code_span(code: str) -> str:
    padding = " " if "`" in code else ""
    return f"{_fence(code, 1)}{padding}{code}{padding}{_fence(code, 1)}"


def code_block(code: str, language: str = "") -> str:
    return f"{_fence(code, 3)}{language}\n{code}\n{_fence(code, 3)}"
