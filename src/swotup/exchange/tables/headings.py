"""What people call the columns of a table of cards."""

import re

from swotup.cardtext.encoding import fold

_HEADINGS = {
    "question": "question front term word prompt q vocab vocabulary expression phrase concept "
    "cloze side1 frage vorderseite begriff wort pregunta anverso termino palabra recto terme mot "
    "domanda pergunta frente vraag pytanie fraga вопрос слово термин 问题 問題 正面 单词 単語",
    "answer": "answer back definition meaning translation solution response a correct gloss side2 "
    "def defn "
    "antwort ruckseite bedeutung ubersetzung respuesta reverso definicion significado traduccion "
    "reponse verso traduction risposta resposta antwoord odpowiedz svar ответ перевод 答案 背面 "
    "答え 意味",
    "tags": "tag category categorie topic subject chapter lesson unit week label schlagworter "
    "kategorie thema etiqueta tema",
    "hint": "hint clue hinweis pista indice",
    "explanation": "explanation extra note example comment detail rationale sentence reading "
    "pronunciation pinyin erklarung notizen beispiel nota ejemplo explication exemple",
    "deck": "deck deckname stapel mazo paquet",
    "kind": "kind notetype",
    "form": "je tu il nous vous ils yo nosotros vosotros ellos ich du wir ihr io lui noi voi loro "
    "verb verbe verbo infinitive infinitif infinitiv infinitivo noun adjective "
    "singular plural past present future participle nominative genitive dative accusative",
    "other": "id no nr number index # guid uuid date created createdat updated updatedat modified "
    "timestamp difficulty level type source due interval ease easefactor reps repetition lapse "
    "lastreview lastreviewed nextreview userid useremail key",
    "side": "english spanish french german italian portuguese dutch russian polish swedish "
    "turkish greek latin arabic hebrew hindi chinese japanese korean deutsch englisch espanol "
    "ingles francais anglais italiano kanji hanzi country capital symbol element acronym "
    "abbreviation",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in fold(words).split()}
_FILLERS = {"text", "side", "card", "the", "field", "right", "correct", "html", "name"}
_CHOICE = re.compile(
    "(?:option|choice|answer|ans|opt|alternative|alternativa|opcion|antwort|wrong|incorrect"
    "|distractor)+s?[a-l1-9]|[a-h]|(?:wrong|incorrect)answer|distractor"
)
_KEY = re.compile(
    r"(?!.*(?:expl|feedback|reason))(?:(?:correct|right|richtig|ans|key\b|solution).*"
    r"|.*(?:answer|correct[ao]?|correta))"
)


def role(heading: str) -> str:
    """Returns what a column holds: a key of `_HEADINGS` ("side" is either), "choice" or ""."""
    if len(heading) > 40:
        return ""
    spaced = re.sub(r"\([^()]*\)|(?<=[a-z])(?=[A-Z])", " ", heading)
    words = re.findall(r"[^\W_]+|#", fold(spaced))
    joined = "".join(words)
    telling = [word for word in words if word not in _FILLERS]
    if len(telling) == 2 and _ROLES.get(telling[0]) == "side":
        del telling[0]
    for word in (joined, "".join(telling)):
        if found := _ROLES.get(word) or (len(word) > 3 and _ROLES.get(word.removesuffix("s"))):
            return found
    return "choice" if _CHOICE.fullmatch(joined) else ""


def roles(headings: list[str]) -> list[str]:
    """Returns the role of each heading. Beside choices, "A" is a choice and not the answer."""
    names = [fold(heading.strip()) for heading in headings]
    found = [role(heading.strip()) for heading in headings]
    if "choice" not in found:
        return found
    if "a" in names and "b" in names:
        found[names.index("a")] = "choice"
    keys = (
        i for i, name in enumerate(names) if found[i] in ("", "other") and _KEY.fullmatch(name[:40])
    )
    if "answer" not in found and (key := next(keys, None)) is not None:
        found[key] = "answer"
    return found


def lists_tags(heading: str) -> bool:
    """Returns whether spaces separate the column's tags. A topic, "Cell biology", is one tag."""
    return role(heading) != "tags" or "tag" in heading.lower()


def is_wrong_choice(heading: str) -> bool:
    return bool(re.search("wrong|incorrect|distractor", heading, re.IGNORECASE))
