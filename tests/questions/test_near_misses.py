from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.model.notes import Typed
from swotup.questions.build import make_question


def marker(answer, rivals=(), **options):
    note = Typed(accepted=(answer,), **options)
    return make_question(note, 0, Random(0), rivals=lambda: rivals).marker


def rows(text):
    return [tuple(row.split(" | ")) for row in text.strip().replace("\n", " ¦ ").split(" ¦ ")]


SAME = rows("""
DNA | dna ¦ NaCl | nacl ¦ CO2 | co2 ¦ No | no ¦ In the house | IN THE HOUSE ¦ 5 kg | 5 KG
pH | ph ¦ 5 mL | 5 ml ¦ 5 pm | 5 PM ¦ Δ | delta ¦ Straße | STRASSE ¦ cœur | coeur ¦ 5G | 5g
סֵפֶר | ספר ¦ ספר | סֵפֶר ¦ كِتَاب | كتاب ¦ молоко́ | молоко ¦ мёд | мед ¦ ЁЖ | еж ¦ νερό | ΝΕΡΟ
ο δρόμος | Ο ΔΡΟΜΟΣ ¦ ışık | IŞIK ¦ İstanbul | istanbul ¦ l'eau | L’eau ¦ Allons-y! | allons y
to catch (a bus) | to catch ¦ to catch (a bus) | to catch a bus ¦ le chien (m.) | le chien
15 µA | 15 uA ¦ 1066 (Hastings) | 1066 ¦ Hastings (1066) | Hastings
猫（ねこ） | 猫 ¦ ネコ | ﾈｺ ¦ ¿Qué tal? | qué tal ¦ كيف حالك؟ | كيف حالك ¦ Henry II | henry ii
""")
FORGIVABLE = rows("""
tu parles | tu parle ¦ vous parliez | vous parlez ¦ petite | petit ¦ le poisson | le poison
sulfate | sulfite ¦ A minor | minor ¦ a mangé | mangé ¦ habló | hablo ¦ où | ou ¦ año | ano
über | ueber ¦ schön | schon ¦ Maße | Masse ¦ ねこ | ネコ ¦ νερό | νερο ¦ Ένα | ενα ¦ ışık | işik
KİR | KIR ¦ за́мок | замо́к ¦ סֵפֶר | סַפָּר ¦ we're | were ¦ CO | co ¦ 5 MHz | 5 mhz ¦ øl | ol
lasso | it's lasso ¦ lasso | the model is a lasso ¦ le chien | chien ¦ l'eau | eau
to catch (a bus) | catch ¦ the élan | an elan ¦ أمل | امل
""")
NEAR = rows("""
sofa/couch | sofa ¦ TCP/IP | IP ¦ he/she is | she is ¦ big, large | large ¦ étudiant(e) | étudiant
le chien | la chien ¦ le chien | le chein ¦ lasso | we use lasso here ¦ lasso | lasso regression
""")
WRONG = rows("""
5 mW | 5 MW ¦ 5 mW | 5MW ¦ mW | MW ¦ 8 Mb | 8 MB ¦ 2 mM | 2 Mm ¦ CO | Co ¦ Co | CO ¦ Aa | AA
σ | Σ ¦ iron(III) oxide | iron oxide ¦ iron (III) | iron ¦ log (n) | log ¦ 3/4 | 3 ¦ йод | иод
lasso | not lasso ¦ lasso | it isn't lasso ¦ lasso | lasso or ridge ¦ lasso | the opposite is lasso
vitamin B | vitamin B 12 ¦ が | か ¦ कम | काम ¦ ไม่ | ไม้ ¦ je suis | je ne suis pas
""")


@pytest.mark.parametrize(
    ("pairs", "by_default", "if_lenient"),
    [
        (SAME, "correct", "correct"),
        (FORGIVABLE, "retry", "correct"),
        (NEAR, "retry", "retry"),
        (WRONG, "wrong", "wrong"),
    ],
)
def test_each_sort_of_difference_has_its_verdict(pairs, by_default, if_lenient):
    found = {
        pair: [marker(pair[0], lenient=lenient).mark(pair[1]).outcome for lenient in (None, True)]
        for pair in pairs
    }
    assert {pair: got for pair, got in found.items() if got != [by_default, if_lenient]} == {}


def test_a_retry_keeps_the_answer_back_and_a_second_miss_is_wrong():
    for answer, typed in FORGIVABLE + NEAR:
        first, second = marker(answer).mark(typed), marker(answer).mark(typed, final=True)
        assert (first.near, answer in first.message) == (True, False)
        assert (second.outcome, second.arguable) == ("wrong", True)


@pytest.mark.parametrize(
    ("answer", "typed", "yours", "right"),
    [
        ("sulfate", "Sulfite", "Sulf[i]te", "sulf[a]te"),
        ("tu parles", "tu parle", "tu parle[]", "tu parle[s]"),
        ("ectoderm", "ectodrem", "ectod[re]m", "ectod[er]m"),
        ("habló", "hablo", "habl[o]", "habl[ó]"),
    ],
)
def test_a_second_miss_shows_the_differing_letters(answer, typed, yours, right):
    assert marker(answer).mark(typed, final=True).message == f"Yours: `{yours}`\nRight: `{right}`"


def test_accents_and_case_have_three_states():
    def outcomes(option, answer, typed):
        return [marker(answer, **{option: on}).mark(typed).outcome for on in (True, None, False)]

    assert outcomes("accents", "élève", "eleve") == ["wrong", "retry", "correct"]
    assert outcomes("accents", "мёд", "мед") == ["wrong", "correct", "correct"]
    assert outcomes("accents", "が", "か") == ["wrong", "wrong", "correct"]
    assert outcomes("accents", "élève", "ÉLÈVE") == ["correct"] * 3
    assert outcomes("case", "DNA", "dna") == ["wrong", "correct", "correct"]
    assert outcomes("case", "CO", "Co") == ["wrong", "wrong", "correct"]


def test_extra_words_that_hold_another_answer_are_wrong():
    assert marker("lasso", ["ridge"]).mark("lasso and ridge").outcome == "wrong"
    assert marker("tree", reject=("binary tree",)).mark("a big binary tree").outcome == "wrong"
    assert marker("lasso", ["ridge", "the lasso"]).mark("lasso for sure").outcome == "retry"


@given(st.text("abeéèsnñüßøıёй", min_size=1, max_size=8), st.data())
def test_a_word_with_another_letter_is_never_correct_by_default(word, data):
    at = data.draw(st.integers(0, len(word)))
    letter = data.draw(st.sampled_from("aeésnuoiи"))
    for typed in {word[:at] + letter + word[at + skip :] for skip in (0, 1)} - {word}:
        assert marker(word).mark(typed).outcome != "correct"
