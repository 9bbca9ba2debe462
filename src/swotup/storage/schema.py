"""The tables. `events` and `reviews` are the log; the rest are caches of it and of the decks."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()
_ZERO = text("0")

NAMES_A_MISTAKE = """instr(extras, '"mistake"') > 0"""

# All but the reviews. The two tables share one series of `seq`.
events = Table(
    "events",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", Integer, nullable=False, unique=True),
    Column("at_ms", Integer, nullable=False),
    Column("day", Integer, nullable=False),
    Column("subject", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("ix_events_subject", "subject", "at_ms"),
    Index("ix_events_kind_day", "kind", "day"),
    # A `seq` is then never made up, so a running older release cannot write here.
    sqlite_with_rowid=False,
)

reviews = Table(
    "reviews",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("subject", Text, nullable=False, unique=True),
    # The highest of the row's reviews, undone ones included.
    Column("last_seq", Integer, nullable=False),
    Column("last_day", Integer, nullable=False),
    Column("last_ms", Integer, nullable=False),
    Column("records", LargeBinary, nullable=False),
    Column("extras", Text, nullable=False),
    Index("ix_reviews_latest", "last_day", "last_ms"),
    Index("ix_reviews_mistakes", "subject", sqlite_where=text(NAMES_A_MISTAKE)),
)

review_days = Table(
    "review_days",
    metadata,
    Column("day", Integer, primary_key=True),
    # Without the undone ones.
    Column("reviews", Integer, nullable=False),
)

aliases = Table(
    "aliases",
    metadata,
    Column("key", Text, primary_key=True),
    Column("card", Text, nullable=False, index=True),
    Column("given_ms", Integer, nullable=False),
)

facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

decks = Table(
    "decks",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("path", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("cards", Integer, nullable=False),
    Column("problems", Text, nullable=False),
    Column("stamp", Text, nullable=False),
    Column("digest", Text, nullable=False),
)

cards = Table(
    "cards",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("key", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    # A studied card that leaves its deck stays here with no deck, in case it turns up elsewhere.
    Column("deck", Integer),
    Column("left_deck", Text),
    Column("line", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("variant", Integer, nullable=False, key="ordinal"),
    Column("siblings", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("seen", Boolean, nullable=False, server_default=_ZERO),
    Column("opens_day", Integer, nullable=False),
    Column("closes_day", Integer, nullable=False),
    Column("due_day", Integer),
    Column("interval_days", Integer, nullable=False, server_default=_ZERO),
    Column("base_days", Integer, nullable=False, server_default=_ZERO),
    Column("ease_thousandths", Integer, nullable=False),
    Column("repetitions", Integer, nullable=False, server_default=_ZERO),
    Column("relearning", Boolean, nullable=False, server_default=_ZERO),
    Column("stability_days", Float, nullable=False, server_default=_ZERO),
    Column("difficulty", Float, nullable=False, server_default=_ZERO),
    Column("reviews", Integer, nullable=False, server_default=_ZERO),
    Column("lapses", Integer, nullable=False, server_default=_ZERO),
    Column("suspended", Boolean, nullable=False, server_default=_ZERO),
    Column("first_day", Integer),
    Column("last_day", Integer),
    Column("history", LargeBinary, nullable=False, server_default=text("x''")),
    # Set while its text differs from what was studied.
    Column("change", Text),
    Column("buried_until", Integer, nullable=False, server_default=_ZERO),
    # The note as JSON, or a reference to a row of `notes`.
    Column("note", Text, nullable=False),
    Index("ix_cards_place", "deck", "position", "ordinal"),
    Index("ix_cards_window", "deck", "seen", "opens_day", "closes_day"),
    Index("ix_cards_first_day", "first_day", "deck", sqlite_where=text("first_day IS NOT NULL")),
    Index("ix_cards_suspended", "suspended", sqlite_where=text("suspended = 1")),
    Index("ix_cards_changed", "deck", sqlite_where=text("change IS NOT NULL")),
    Index("ix_cards_lapses", "lapses", sqlite_where=text("lapses > 0")),
)

# Long notes with many cards, which would take too much room if each card had a copy.
notes = Table(
    "notes",
    metadata,
    Column("reference", Text, primary_key=True),
    Column("note", Text, nullable=False),
)

lessons = Table(
    "lessons",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("deck", Integer, nullable=False),
    # That of the first note below it.
    Column("position", Integer, nullable=False),
    Column("lesson", Text, nullable=False),
    Index("ix_lessons_place", "deck", "position"),
)

# What searches go through. One row a deck, since a row a card is slow to read.
texts = Table(
    "texts",
    metadata,
    Column("deck", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

sync_files = Table(
    "sync_files",
    metadata,
    Column("stamp", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("first_seq", Integer, nullable=False),
    Column("last_seq", Integer, nullable=False),
)
