"""Our two themes, and the colours that card text takes under any theme."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

_TRACKS = ("scrollbar-background", "scrollbar-background-hover", "scrollbar-background-active")

THEMES = (
    Theme(
        name="swotup-dark",
        primary="#6aa9ff",
        secondary="#56b6c2",
        accent="#c79bf2",
        success="#6fcf7f",
        warning="#e8b85c",
        error="#f2707a",
        foreground="#dfe3ec",
        background="#14171f",
        surface="#1b1f2a",
        panel="#262c3b",
        variables={
            "block-cursor-background": "#2d4a75",
            "block-cursor-foreground": "#ffffff",
            "border-blurred": "#454b5a",
            **dict.fromkeys(_TRACKS, "#1b1f2a"),
        },
    ),
    Theme(
        name="swotup-light",
        primary="#1f62c9",
        secondary="#0b7d8a",
        accent="#8440c4",
        success="#1a7f37",
        warning="#9a6400",
        error="#c62838",
        foreground="#22262f",
        background="#fbfaf7",
        surface="#f2f0ea",
        panel="#e3e1da",
        dark=False,
        variables={
            "block-cursor-background": "#cfe0fa",
            "block-cursor-foreground": "#10141c",
            "border-blurred": "#bdbcb8",
        },
    ),
)
for _theme in THEMES:
    # These already contrast with their backgrounds; Textual would wash them out further.
    for _role in ("primary", "secondary", "accent", "success", "warning", "error"):
        _theme.variables[f"text-{_role}"] = getattr(_theme, _role)

# In the order of the terminal's colours: black, red, green, yellow, blue, magenta, cyan, white.
_ROLES = (
    "panel",
    "text-error",
    "text-success",
    "text-warning",
    "text-primary",
    "text-accent",
    "text-secondary",
    "foreground",
)


def terminal_theme(theme: Theme) -> TerminalTheme:
    """Returns the theme's colours for the ANSI colour names that card text is styled with."""
    colours = theme.to_color_system().generate()
    background, foreground, *normal = (
        Color.parse(colours[role]).rgb for role in ("background", "foreground", *_ROLES)
    )
    grey = Color(*background).blend(Color(*foreground), 0.3).rgb
    return TerminalTheme(background, foreground, normal, [grey, *normal[1:]])
