"""The numbers and choices that a user can change."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field


class DeckLimits(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A deck's or a folder's own limits. None leaves it to the general one."""

    new_cards_per_day: Annotated[int, Meta(ge=0, le=10**9)] | None = None
    reviews_per_day: Annotated[int, Meta(ge=0, le=10**9)] | None = None


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    new_cards_per_day: Annotated[
        int, Meta(ge=0, le=10**9, description="Among the decks being studied.")
    ] = 20
    reviews_per_day: Annotated[
        int, Meta(ge=0, le=10**9, description="The most overdue come first. 0: no limit.")
    ] = 0
    day_starts_at_hour: Annotated[
        int, Meta(ge=0, le=23, description="The local hour at which a study day begins.")
    ] = 4
    scheduler: Annotated[Literal["sm2", "fsrs"], Meta(description="Switching loses nothing.")] = (
        "sm2"
    )
    desired_retention: Annotated[
        float, Meta(ge=0.7, le=0.99, description="FSRS: the chance of recall on the due day.")
    ] = 0.9
    first_interval_days: Annotated[
        int, Meta(ge=1, le=365, description="SM-2: after the first pass.")
    ] = 1
    second_interval_days: Annotated[
        int, Meta(ge=1, le=365, description="SM-2: after the second pass.")
    ] = 6
    starting_ease: Annotated[
        float, Meta(ge=1, le=10, description="SM-2: later intervals grow by this factor.")
    ] = 2.5
    minimum_ease: Annotated[
        float, Meta(ge=1, le=10, description="SM-2: Hard never lowers the ease below this.")
    ] = 1.3
    easy_interval_days: Annotated[
        int, Meta(ge=1, le=365, description="SM-2: after Easy on a new card.")
    ] = 4
    easy_bonus: Annotated[
        float, Meta(ge=1, le=5, description="SM-2: Easy waits this many times as long as Good.")
    ] = 1.3
    hard_factor: Annotated[
        float, Meta(ge=1, le=2, description="SM-2: Hard multiplies the interval by this.")
    ] = 1.2
    ease_step: Annotated[
        float, Meta(ge=0, le=1, description="SM-2: Hard lowers the ease by this; Easy raises it.")
    ] = 0.15
    late_credit: Annotated[
        float, Meta(ge=0, le=1, description="SM-2: a late Good earns this share of its delay.")
    ] = 0.5
    interval_spread: Annotated[
        float, Meta(ge=0, le=0.25, description="Intervals above 6 days move by up to this share.")
    ] = 0.04
    maximum_interval_days: Annotated[
        int, Meta(ge=1, le=36500, description="No card waits longer.")
    ] = 3650
    leech_lapses: Annotated[
        int, Meta(ge=1, le=10**9, description="A card forgotten this often is flagged as a leech.")
    ] = 8
    away_after_seconds: Annotated[
        int,
        Meta(ge=1, le=3600, description="A pause counts up to this; a calculation gets six times."),
    ] = 60
    theme: Annotated[str, Meta(description="Ctrl+P, then Theme, previews them.")] = "swotup-dark"
    pictures: Annotated[
        Literal["auto", "kitty", "sixel", "blocks", "off"],
        Meta(description='How they are drawn. "auto" asks the terminal.'),
    ] = "auto"
    play_sounds: Annotated[bool, Meta(description="When their side of a card shows.")] = True
    hidden_decks: Annotated[
        tuple[str, ...], Meta(description="Decks and folders left out unless you name them.")
    ] = ()
    linked_decks: Annotated[
        tuple[str, ...], Meta(description="Files and folders studied where they lie.")
    ] = ()
    sync_folder: Annotated[
        str, Meta(description="A folder that your computers share, to sync through.")
    ] = ""
    decks: dict[str, DeckLimits] = field(default_factory=dict)
