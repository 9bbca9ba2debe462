"""An empty Anki collection in schema 11, which every version of Anki reads, with our note types."""

from typing import Any

# Anki takes a note type with another id, or other fields, for a new one.
CARD_TYPE_ID, CLOZE_TYPE_ID = 1_798_761_600_001, 1_798_761_600_002
TYPED_CLOZE_TYPE_ID = 1_798_761_600_003
OCCLUSION_TYPE_ID = 1_798_761_600_004
OWN_TYPE = "swotup"

_TABLES = {
    "col": "crt mod scm ver dty usn ls conf$ models$ decks$ dconf$ tags$",
    "notes": "guid$ mid mod usn tags$ flds$ sfld csum flags data$",
    "cards": "nid did ord mod usn type queue due ivl factor reps lapses left odue odid flags data$",
    "revlog": "cid usn ease ivl lastIvl factor time type",
}
"""The columns after `id`. Those with a $ are text."""

_STYLE = """\
.card { font: 20px/1.45 system-ui, sans-serif; text-align: left; max-width: 44em; margin: auto;
  padding: 1em; }
.cloze { font-weight: bold; color: #2f81f7; }
.extra { margin-top: 1em; font-size: 90%; }
pre { overflow-x: auto; }
table { border-collapse: collapse; }
td, th { border: 1px solid #8888; padding: 0.2em 0.6em; }
"""
_HINT = "{{#Hint}}<div>{{hint:Hint}}</div>{{/Hint}}"
_EXTRA = '{{#Extra}}<div class="extra">{{Extra}}</div>{{/Extra}}'
_ANSWER = "{{FrontSide}}<hr id=answer>"
_OCCLUSION_FIELDS = ("Occlusion", "Image", "Header", "Back Extra", "Comments")
"""Anki's editor finds these by their tags, which count from 0."""
_OCCLUSION_STOCK_KIND = 6
_MASKED_PICTURE = (
    "{{#Header}}<div>{{Header}}</div>{{/Header}}<div hidden>{{cloze:Occlusion}}</div>"
    '<div id="image-occlusion-container">{{Image}}<canvas id="image-occlusion-canvas"></canvas>'
    "</div><script>anki.imageOcclusion.setup()</script>"
    "{{#Typed}}{{type:cloze:Labels}}{{/Typed}}"
)


def create_statements() -> list[str]:
    made = [
        "CREATE TABLE graves (usn INTEGER NOT NULL, oid INTEGER NOT NULL, type INTEGER NOT NULL)"
    ]
    for table, listed in _TABLES.items():
        columns = (
            f'"{name.rstrip("$")}" {"TEXT" if "$" in name else "INTEGER"} NOT NULL'
            for name in listed.split()
        )
        made.append(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {', '.join(columns)})")
    return made


def note_types() -> dict[int, dict[str, Any]]:
    """Returns our note types by id. A card can change among plain, reversed and typed in one."""
    card = _note_type(
        CARD_TYPE_ID,
        OWN_TYPE,
        ["Front", "Back", "Extra", "Hint", "Reverse", "Typed"],
        [
            ("{{Front}}" + _HINT + "{{#Typed}}{{type:Back}}{{/Typed}}", _ANSWER + "{{Back}}"),
            (
                "{{#Reverse}}{{Back}}{{#Typed}}{{type:Front}}{{/Typed}}{{/Reverse}}",
                _ANSWER + "{{Front}}",
            ),
        ],
    )
    types = {CARD_TYPE_ID: card}
    for type_id, name, box in (
        (CLOZE_TYPE_ID, "cloze", ""),
        (TYPED_CLOZE_TYPE_ID, "typed cloze", "{{type:cloze:Text}}"),
    ):
        sides = [("{{cloze:Text}}" + _HINT + box, "{{cloze:Text}}" + box)]
        types[type_id] = _note_type(type_id, f"{OWN_TYPE} {name}", ["Text", "Extra", "Hint"], sides)
    return types | {OCCLUSION_TYPE_ID: _occlusion_type()}


def _occlusion_type() -> dict[str, Any]:
    """Returns a type that Anki takes for its own image occlusion, with a label for each mask."""
    back = _MASKED_PICTURE + "<div class=cloze>{{cloze-only:Labels}}</div>"
    fields = [*_OCCLUSION_FIELDS, "Hint", "Labels", "Typed"]
    sides = [(_MASKED_PICTURE + _HINT, back)]
    made = _note_type(OCCLUSION_TYPE_ID, f"{OWN_TYPE} image occlusion", fields, sides)
    made["tmpls"][0]["afmt"] = back + _EXTRA.replace("Extra", "Back Extra")
    for tag in range(len(_OCCLUSION_FIELDS)):
        made["flds"][tag] |= {"tag": tag, "preventDeletion": True}
    return made | {"originalStockKind": _OCCLUSION_STOCK_KIND}


def deck(deck_id: int, name: str) -> dict[str, Any]:
    """Returns a deck as Anki stores it in JSON."""
    counts = dict.fromkeys(("newToday", "revToday", "lrnToday", "timeToday"), (0, 0))
    plain = {"mod": 0, "usn": -1, "dyn": 0, "conf": 1, "collapsed": False, "desc": ""}
    return {"id": deck_id, "name": name, "extendNew": 0, "extendRev": 0, **plain, **counts}


def preset() -> dict[str, Any]:
    """Returns the default deck preset, which all our decks name. Anki keeps its own."""
    return {
        "id": 1, "name": "Default", "mod": 0, "usn": 0, "maxTaken": 60, "timer": 0,
        "autoplay": True, "replayq": True, "dyn": False,
        "new": {"delays": [1, 10], "initialFactor": 2500, "ints": [1, 4, 0], "order": 1,
                "perDay": 20},
        "rev": {"ease4": 1.3, "ivlFct": 1, "maxIvl": 36_500, "perDay": 200, "hardFactor": 1.2},
        "lapse": {"delays": [10], "leechAction": 1, "leechFails": 8, "minInt": 1, "mult": 0},
    }  # fmt: skip


def _note_type(
    type_id: int, name: str, fields: list[str], sides: list[tuple[str, str]]
) -> dict[str, Any]:
    look = {"sticky": False, "rtl": False, "font": "Arial", "size": 20}
    fixed = {"mod": 2, "usn": -1, "sortf": 0, "did": 1, "css": _STYLE}
    fixed |= {"latexPre": "", "latexPost": "", "req": []}
    blank = {"did": None, "bqfmt": "", "bafmt": ""}
    return {
        "id": type_id,
        "name": name,
        "type": int(type_id != CARD_TYPE_ID),
        **fixed,
        "flds": [{"name": field, "ord": place, **look} for place, field in enumerate(fields)],
        "tmpls": [
            {"name": f"Card {place + 1}", "ord": place, "qfmt": front, "afmt": back + _EXTRA}
            | blank
            for place, (front, back) in enumerate(sides)
        ],
    }
