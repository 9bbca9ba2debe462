"""Card text as Rich renderables."""

from rich.console import RenderableType
from rich.text import Text

from swotup.display.safe import plain


def render(text: str, *, dark: bool = True) -> RenderableType:
    return plain(text)


def render_line(text: str) -> Text:
    return plain(text)


def undrawable(text: str) -> list[str]:
    return []


def warm_up() -> None:
    render("")
