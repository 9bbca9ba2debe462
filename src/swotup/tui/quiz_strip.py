"""The row of question numbers above a mock exam."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text


def question_strip(
    count: int, current: int, look: Callable[[int], tuple[str, str]], width: int
) -> list[Text]:
    """`look` gives a question's sign and style. A click on a number has the index as `question`."""
    cell = len(str(count)) + 2
    room = max(width // cell, 1)
    first = max(min(current - room // 2, count - room), 0)
    row = Text()
    for index in range(first, min(first + room, count)):
        sign, style = look(index)
        shown = Style.parse(style) + Style(reverse=index == current, meta={"question": index})
        row.append(f"{index + 1}{sign}".center(cell), shown)
    row.align("center", width)
    return [row]
