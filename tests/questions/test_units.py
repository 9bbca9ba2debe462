import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from scipy import constants

from swotup.deckfile.read import read_note
from swotup.deckfile.write import note_fields, pairs
from swotup.errors import UserError
from swotup.model.notes import Number
from swotup.questions.build import make_question
from swotup.questions.units import registry
from swotup.questions.validate import deep_check, validate


def asked(number, unit, **options):
    return make_question(Number(number=number, unit=unit, **options), 0, Random(0))


def outcomes(question, typed):
    return {text: str(question.marker.mark(text).outcome) for text in typed.split("|")}


@pytest.mark.parametrize(
    ("number", "unit", "typed"),
    [
        ("1500.0", "N", "1.5 kN|1,5 kN|1500|F = 1.5kN|1500 newtons|1.5 KN|1500 kg m/s^2|1500 n"),
        ("1500.0", "N", "2*750 N = 1.5 kN|1.5*kN|1.5e3 N.|1.5 x 10^3 N|1500 kgms-2|1500 (N)"),
        ("9.8", "m/s²", "9,8 m/s^2|9.8 m/s2|9.8 m s-2|9.8 ms^-2|9.8 m·s⁻²|9.8 m/s/s|9.8 N/kg"),
        ("9.8", "ms^-2", "980 cm/s**2|9.8 metres per second squared|9.8 m.s-2|9.8*m*s^(-2)"),
        ("9.8", r"$\mathrm{m\,s^{-2}}$", "9.8 m/s2"),
        ("470", "Ω", "470 ohm|470 Ohms|0.47 kΩ|0.47 kohm|0.47 k ohm|470 V/A|0.47 kilohms"),
        ("15", "µA", "15 uA|15 μA|0.015 mA|15 microamps"),
        ("5.3e-7", "m", "530 nm|0.53 um|5300 Å|5300 angstroms"),
        ("4186", "J/kg K", "4186 J/(kg·K)|4186 J/kg/K|4.186 J/g°C|4186 J kg-1 K-1|4186 J/kgK"),
        ("4186", "J/(kg °C)", "4186 J/kg*K|4.186 kJ/kg.K|4186 Jkg^-1K^-1|4186 J/kg C"),
        ("0.6", "W/mK", "0.6 W/(m K)|0.6 W m-1 K-1"),
        ("12", "N m", "12 Nm|12 N-m|12 N*m|1200 Ncm|12 newton metres"),
        ("2", "kg", "2 Kg|2 KG|2000 g|2 kilos|2 kgs|4.41 lb"),
        ("25", "°C", "298.15 K|298 K|77 °F|25 C|25°|25 degrees Celsius|25 degC|25℃|25 deg c"),
        ("0", "°C", "32 °F|273.15 K"),
        ("10", "Δ°C", "10 K|10 °C|18 °F"),
        ("90", "°", "pi/2 rad|1.57 rad|90 degrees|1.5708 radians"),
        ("50", "Hz", "50 /s|50 s^-1|50 1/s|50 hz|0.05 kHz|3000 rpm|50 per second"),
        ("314.16", "rad/s", "3000 rpm|314.16 s-1"),
        ("0.25", "M", "250 mM|0.25 mol/L|0.25 mol dm-3|0.25 moldm^-3|250 mmol/l|0.25 molar"),
        ("18.02", "g/mol", "18.02 g mol-1|0.01802 kg/mol|18.02 grams per mole"),
        ("1", "atm", "101.325 kPa|760 mmHg|760 mm Hg|760 torr|101.325 kpa"),
        ("2", "KiB", "2048 B|2048 bytes|16384 bits"),
        ("100", "Mbit/s", "100 Mbps|12.5 MB/s|0.1 Gb/s"),
        ("4", "KB", "4 kB|4000 bytes|4 KBytes"),
        ("66", "kDa", "66 kD|66000 g/mol"),
        ("-30", "km/s", "-30 kms-1|(-30*km)/s|-(30 km/s)"),
        ("5", "$", "$5|5 dollars"),
        ("5", "kb", "5000 bp"),
        ("90", "min", "1.5 h|1 h 30 min|1h30min|5400 sec|90 mins|1 1/2 hours"),
        ("100", "km/h", "27.8 m/s|100 kph|62.1 mph|100 km/hr|100 kmh^-1"),
        ("2e6", "cells/mL", "2e9 cells/L|2 million cells per ml"),
        ("5", "L/100 km", "5 l/100km|50 mL/km"),
        ("12", "students", "12|12 students|12 Student"),
        ("150", "million km", "150 million km|150"),
        ("3", "$/kg", "$3/kg|3 $/kg|$3 per kg"),
        ("0.5", "%", "0.5%|5000 ppm|0.5 percent"),
        ("20", "dB", "20 dB|20 db"),
        ("5", "N", "10 sin 30° N|10*sin(30°) N|10 sin 30°"),
        (["3", "4"], "m/s", "(3, 4) m/s|[300, 400] cm/s|3 m/s, 400 cm/s|3 4 m/s|[3, 4]ᵀ"),
    ],
)
def test_a_fair_answer_in_any_unit_is_correct(number, unit, typed):
    assert outcomes(asked(number, unit), typed) == dict.fromkeys(typed.split("|"), "correct")


@pytest.mark.parametrize(
    ("number", "unit", "typed"),
    [
        ("5", "mW", "5 MW|$5|5 W|5 mJ|5 mV|500%|5°"),
        ("5", "mm", "5 Mm|5 mM|5 m|5 mm^2"),
        ("5", "N m", "5 mN|5 nm|5 N/m"),
        ("5", "ms", "5 m/s|5 mS"),
        ("5.3e-7", "m", "550 nm|0|530 mm|0.001"),
        ("1.6e-19", "C", "1.6e-19 mC|0 C|1.7e-19 C"),
        ("0.025", "kg", "27 g|0.025 g"),
        ("0.0", "m", "1 mm|0 s"),
        ("300", "K", "300 °C|300°"),
        ("25", "°C", "25 K|25 °F"),
        ("10", "Δ°C", "283.15 K"),
        ("1.57", "rad", "1.57°|157%"),
        ("50", "Hz", "50 rad/s|50 Bq|50 rpm|50 s"),
        ("2", "Gy", "2 Sv"),
        ("8", "MB", "8 Mb|8 MiB|8 Mbit"),
        ("3", "bits", "3 bytes"),
        ("5", "€", "$5"),
        ("2", "Cal", "2 cal"),
        (["3", "4"], "m", "(3, 4) km|3 m, 4 s"),
    ],
)
def test_a_wrong_unit_is_wrong(number, unit, typed):
    assert outcomes(asked(number, unit), typed) == dict.fromkeys(typed.split("|"), "wrong")


@pytest.mark.parametrize(
    ("number", "unit", "typed"),
    [
        ("6", "m", "2 m 3|9^9^9 m|6+m|m|6 blorps|6 m^99^99|1e308 Em|6 m/0"),
        ("5", "MHz", "5 mhz"),
        ("4.7", "kΩ", "4.7k"),
        ("4", "GB", "4096 MB|4 gb"),
        ("150", "million km", "150 km"),
        ("12", "students", "12 kg|12 teachers"),
        ("1234.8", "J", "1200|1.2e3 J|1.2 kJ"),
    ],
)
def test_what_is_unclear_is_a_retry(number, unit, typed):
    assert outcomes(asked(number, unit), typed) == dict.fromkeys(typed.split("|"), "retry")


@pytest.mark.parametrize(
    ("typed", "size"),
    [("mi", constants.mile), ("ft", constants.foot), ("ly", constants.light_year)],
)
def test_conversions_agree_with_scipy(typed, size):
    question = asked(repr(float(size)), "m", tolerance="0.0001%")
    assert question.marker.mark(f"1 {typed}").outcome == "correct"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("5 MW", "The number is right for mW, but the prefix is wrong."),
        ("5 hp", "The number is right for mW, but the unit is wrong."),
        ("0.5 W", "The digits are right, but the prefix or the power of ten is wrong."),
        ("7 mW", "The unit fits, but the number is wrong."),
        ("7 J", "The unit has the wrong dimension: `J` does not convert to mW."),
    ],
)
def test_the_verdict_names_what_is_wrong(typed, message):
    assert asked("5", "mW").marker.mark(typed).message == message


def test_a_change_of_temperature_is_not_given_an_offset():
    question = asked("10", "°C", question="By how much does the water warm?")
    assert outcomes(question, "283.15 K|10 °C") == {"283.15 K": "retry", "10 °C": "correct"}


def test_a_conversion_is_not_answered_by_copying_the_question():
    question = asked("2500", "m", question="What is 2.5 km in metres?")
    assert outcomes(question, "2.5km|2500 m") == {"2.5km": "retry", "2500 m": "correct"}
    assert asked("2500", "m", same_unit=True).marker.mark("2.5 km").outcome == "retry"


def test_a_required_unit_is_asked_for_and_not_shown():
    question = asked("1500.0", "N", unit_required=True)
    assert "N" not in question.instruction
    assert question.marker.unreadable("1500") == question.marker.unreadable("7") != ""
    assert question.marker.mark(question.model_input).outcome == "correct"


def test_a_card_with_no_unit_says_so():
    assert "takes no unit" in asked("5", "").marker.mark("5 kg").message


def test_significant_figures_decide_after_conversion():
    question = asked("1234.8", "J", sig_figs=2)
    assert set(outcomes(question, "1200|1.2 kJ|1234.8|1150 J").values()) == {"correct"}
    assert outcomes(question, "1250|1 kJ") == {"1250": "wrong", "1 kJ": "retry"}


def test_significant_figures_may_be_counted_in_the_unit_typed():
    question = asked("3.9756e-19", "J", sig_figs=3)
    assert outcomes(question, "2.48 eV|2.47 eV") == {"2.48 eV": "correct", "2.47 eV": "wrong"}


def test_every_listed_unit_is_defined():
    listed = (*registry._SYMBOLS, *registry._PREFIXED_SYMBOLS, *registry._WORDS)
    assert [word for word in listed if not registry.meanings(word)] == []


def test_a_tolerance_may_have_a_unit():
    question = asked("1", "m", tolerance="1 cm")
    assert outcomes(question, "100.9 cm|1.05 m") == {"100.9 cm": "correct", "1.05 m": "wrong"}
    note = Number(number="1", unit="m", tolerance="1 s")
    assert (validate(note), deep_check(note)) == ([], ["tolerance: s does not convert to m."])


def test_a_named_mistake_is_found_through_a_conversion():
    note = read_note(
        "question: '{{m}} kg at 30 m/s?'\ngiven: {m: 5}\nformula: m * 30^2 / 2\nunit: J\n"
        "unit_required: true\nsig_figs: 3\nmistakes: [{formula: m * 30^2, say: Halve it.}]"
    )
    question = make_question(note, 0, Random(0))
    assert question.marker.mark("4.5 kJ").message == "Halve it."
    assert question.marker.mark("2.25 kJ").read_as == "2250 J"
    assert read_note(pairs(note_fields(note), "")) == note


@pytest.mark.parametrize("key", ["sig_figs: 0", "sig_figs: two", "unit_required: true"])
def test_a_key_that_cannot_work_is_reported(key):
    with pytest.raises(UserError, match=key.split(":")[0]):
        read_note(f"question: Q\nnumber: 1\n{key}")


def test_reading_decks_and_marking_bits_do_not_load_pint():
    script = """
import sys, random
from swotup.deckfile.read import read_note
from swotup.questions.build import make_question
from swotup.questions.units.registry import needs_pint
from swotup.questions.validate import validate
for unit, typed in [("bits", "1 byte"), ("°", "8 degrees"), ("N", "8 N"), ("", "8 kg")]:
    note = read_note(f"question: Q\\nnumber: 8\\nunit: {unit}")
    validate(note)
    make_question(note, 0, random.Random()).marker.mark(typed)
    assert needs_pint(unit) == (unit == "N")
assert "pint" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


PIECES = ["5", "0", "1e300", "m", "Em", "ys", "°C", "ms", "rpm", "/", "*", "^", "99", "-", "(", ")"]
UNIT_TEXT = st.lists(st.sampled_from([*PIECES, " ", "%", "$", "=", ",", "nan", "per"]), max_size=9)


@seed(0)
@settings(max_examples=150, deadline=None)
@given(UNIT_TEXT.map("".join), UNIT_TEXT.map("".join))
def test_any_unit_and_any_answer_get_a_verdict(unit, typed):
    marker = make_question(Number(number="7.3", unit=f"k{unit}"), 0, Random(0)).marker
    verdict = marker.mark(f"5{typed}", final=True)
    assert (verdict.outcome == "retry") == bool(marker.unreadable(f"5{typed}"))
