"""What LaTeX's commands stand for, and the part that each symbol plays in a formula."""

import re
from enum import Enum, auto
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db


class Role(Enum):
    OPERAND = auto()
    OPERATOR = auto()
    SIGN = auto()
    RELATION = auto()
    PUNCTUATION = auto()
    FUNCTION = auto()
    BIG = auto()
    """A sum, a limit or the like, which has its scripts above and below it."""
    WORDS = auto()
    SPACE = auto()


def _pairs(table: str) -> dict[str, str]:
    return {entry[:-1]: entry[-1] for entry in table.split()}


def _names(table: str) -> frozenset[str]:
    return frozenset(table.split())


# Those that pylatexenc lacks, or spells for prose.
_SYMBOLS = _pairs(
    "ne≠ gets← implies⇒ impliedby⇐ iff⇔ neg¬ lnot¬ land∧ lor∨ lt< gt> colon: mid∣ degree° Reℜ Imℑ "
    "coloneqq≔ prime′ sube⊆ supe⊇ sub⊂ isin∈ infin∞ empty∅ bot⊥ intercal⊤ lbrace{ rbrace} lbrack[ "
    "rbrack] lvert| rvert| |‖ {{ }} %% $$ && ## __ dotsc… dotsb⋯ models⊨ square□ Box□ checkmark✓ "
    "longrightarrow→ longleftarrow← Longrightarrow⇒ Longleftarrow⇐ Longleftrightarrow⇔ "
    "longleftrightarrow↔ longmapsto↦ rarr→ larr← Rℝ Nℕ Zℤ Qℚ Cℂ bullet• triangle△ hbarℏ"
)
FUNCTIONS = _names(
    "sin cos tan cot sec csc sinh cosh tanh coth sech csch arcsin arccos arctan exp ln log lg det "
    "dim ker deg gcd hom arg Pr sgn sign tr rank diag softmax"
)
LIMITS = _names("lim limsup liminf max min sup inf argmax argmin")
SPACES = {
    **dict.fromkeys([*" \n\t,:;>", "space", "enspace", "thinspace"], " "),
    "quad": "  ",
    "qquad": "    ",
}
IGNORED = _names(
    "! displaystyle textstyle scriptstyle limits nolimits nonumber notag hline middle "
    "big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr bigm Bigm rm it bf"
)
TEXTS = _names("text textrm textit textbf textsf texttt textnormal textsc mbox emph")
UPRIGHT = _names("mathrm mathit mathsf mathtt mathnormal mathop")
BOLD = _names("mathbf boldsymbol bm bold pmb")
ALPHABETS = {
    "mathbb": "doublestruck",
    "mathbbm": "doublestruck",
    "mathcal": "script",
    "mathscr": "script",
    "mathfrak": "fraktur",
}
ACCENTS = _pairs(
    "hat\u0302 widehat\u0302 bar\u0304 overline\u0304 tilde\u0303 widetilde\u0303 vec\u20d7 "
    "overrightarrow\u20d7 dot\u0307 ddot\u0308 check\u030c breve\u0306 acute\u0301 grave\u0300 "
    "underline\u0332 cancel\u0336"
)
MATRICES = {
    "matrix": ("", ""),
    "smallmatrix": ("", ""),
    "array": ("", ""),
    "pmatrix": ("(", ")"),
    "bmatrix": ("[", "]"),
    "Bmatrix": ("{", "}"),
    "vmatrix": ("|", "|"),
    "Vmatrix": ("‖", "‖"),
}
EQUATIONS = _names("align aligned split gather gathered equation eqnarray multline")
OPENERS = frozenset("([{⟨⌊⌈")
CLOSERS = frozenset(")]}⟩⌋⌉")
BARS = frozenset("|‖")
INTEGRALS = frozenset("∫∬∭∮")

_ROLES = {
    **dict.fromkeys("+-*±∓×÷·⋅∗∘•⊙⊕⊖⊗∪∩∖∧∨⋆", Role.OPERATOR),
    **dict.fromkeys("=<>≤≥⩽⩾≠≈≡∼≃≅∝≪≫≺≻⪯⪰≔≜∈∉∋⊂⊃⊆⊇⊊→←↔⇒⇐⇔↦⇌∣∤∥⊥⊢⊨:", Role.RELATION),
    **dict.fromkeys(",;", Role.PUNCTUATION),
    **dict.fromkeys([*"∑∏∐⋃⋂⋀⋁⨁⨂", *INTEGRALS], Role.BIG),
}

SUPERSCRIPTS = dict(
    zip(
        "0123456789+-=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW⊤∘′*∗†",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵀ°′**†",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)

_REACTION_SIGNS = {"+": "+", "=": "=", "->": "→", "<-": "←", "<->": "↔", "<=>": "⇌"}
_SPECIES = re.compile(
    r"(?P<count>[0-9]*+)(?P<body>(?:[A-Za-z()\[\]][0-9]*+)+?)"
    r"(?:\^?(?P<sign>[+-])|\^\{?(?P<charge>[0-9]*[+-])\}?)?(?P<state>\((?:aq|s|l|g)\))?"
)
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans(SUPERSCRIPTS)


def role(symbol: str) -> Role:
    return _ROLES.get(symbol, Role.OPERAND)


@cache
def symbols() -> dict[str, str]:
    """Returns the character for each command that stands for just one."""
    known = {
        spec.macroname: spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl.strip()) == 1
    }
    return {name: sign.strip() for name, sign in known.items() if sign.isprintable()} | _SYMBOLS


def reaction(source: str) -> str:
    """Returns mhchem's `\\ce` as Unicode, or "" if it has more than species, counts and arrows."""
    words = list(map(_reaction_term, source.split()))
    return " ".join(words) if all(words) else ""


def _reaction_term(word: str) -> str:
    if not (found := _SPECIES.fullmatch(word)):
        return word if word.isdecimal() else _REACTION_SIGNS.get(word, "")
    count, body, sign, charge, state = found.groups("")
    return count + body.translate(_LOWERED) + (sign + charge).translate(_RAISED) + state
