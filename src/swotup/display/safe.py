"""Makes a user's text safe to print: no escape sequence or markup in it takes effect."""

from rich.text import Text

from swotup.cardtext.encoding import clean

__all__ = ["clean", "plain"]


def plain(text: str, style: str = "") -> Text:
    """Returns cleaned text that shows as it is, not read as Markdown or Rich markup."""
    return Text(clean(text), style)
