"""Says what a unit's word means. Pint defines the units, and is handed single names only.

Symbols come from the lists here: Pint takes `Nm` for a yarn count, and `cats` for a pressure.
"""

import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from math import pi
from threading import Lock, Timer
from typing import Any, NamedTuple

lazy import pint

from swotup.questions.units.syntax import parse_unit

PRELOAD_AFTER_SECONDS = 0.1


class Unit(NamedTuple):
    scale: float = 1.0
    dimension: frozendict[str, float] = frozendict()
    counts: frozenset[str] = frozenset()
    """What tells apart units of one dimension: Hz counts cycles, and rad/s an angle."""
    zero: float | None = None
    """Where a temperature scale starts, in kelvins. None for all else, differences included."""

    def times(self, other: Unit, power: float = 1) -> Unit:
        """Returns this unit multiplied by a power of another."""
        powers = {
            name: self.dimension.get(name, 0) + power * other.dimension.get(name, 0)
            for name in (*self.dimension, *other.dimension)
        }
        dimension = frozendict({name: power for name, power in powers.items() if power})
        return Unit(self.scale * other.scale**power, dimension, self.counts | other.counts)

    def converts_to(self, other: Unit) -> bool:
        if self.counts and other.counts:
            return self.dimension == other.dimension and bool(self.counts & other.counts)
        # rad/s is 1/s, but an angle is no percentage.
        return self.dimension == other.dimension and (
            bool(self.dimension) or self.counts == other.counts
        )


def _names(listed: str) -> dict[str, str]:
    """Reads words such as `m` and `hr,hrs=hour` as a map from each spelling to Pint's name."""
    entries = (entry.partition("=") for entry in listed.split())
    return {word: name or word for words, _, name in entries for word in words.split(",")}


def _powers(listed: str, base: int) -> dict[str, float]:
    return {prefix: float(base) ** int(power) for prefix, power in _names(listed).items()}


_PREFIXES = _powers(
    "y=-24 z=-21 a=-18 f=-15 p=-12 n=-9 u,μ=-6 m=-3 c=-2 d=-1 da=1 h=2 k=3 M=6 G=9 T=12 P=15 E=18",
    10,
) | _powers("Ki=10 Mi=20 Gi=30 Ti=40 Pi=50", 2)
_SPELLED_PREFIXES = _powers(
    "atto=-18 femto=-15 pico=-12 nano=-9 micro=-6 milli=-3 centi=-2 deci=-1 deca=1 hecto=2 "
    "kilo,kil=3 mega,meg=6 giga=9 tera=12 peta=15 exa=18",
    10,
) | _powers("kibi=10 mebi=20 gibi=30 tebi=40", 2)
_PREFIXED_SYMBOLS = _names(
    "m g s A K mol cd Hz N Pa J W C V F S Wb T H lm lx Bq Gy Sv kat L l eV Wh Ah VA bar cal Da "
    "M Ci pc P St rem Torr=torr amu t sr rad=radian "
    "Ω,ohm,ohms,Ohm,Ohms=ohm b bp B,Byte,Bytes,byte,bytes=byte bit,bits=bit "
    "sec,secs=second yr,yrs=year h=hour mols=mole"
)
_SYMBOLS = _names(
    "min,mins=minute hr,hrs=hour d=day wk=week y=year in ft yd mi nmi au,AU=au ly Å=angstrom ha cc "
    "gal qt pt oz lb,lbs=pound st=stone lbf kgf dyn erg atm psi ksi inHg hp Btu,BTU=Btu "
    "Cal=kilocalorie u=amu kD=kilodalton mph mps kn=knot "
    "G=gauss gm,gms=gram kgs=kilogram kms=kilometer "
    "mls=milliliter mcg=microgram ppm rpm rps rev=turn "
    "°,deg=degree rads=radian %=percent ‰=permille "
    "mmHg=millimeter_Hg cmHg=centimeter_Hg °C=degC °F=degF Δ°C,ΔK=delta_degC Δ°F=delta_degF"
)
_WORDS = _names(
    "meter,metre=meter gram,gramme=gram second minute hour day week year liter,litre=liter mole "
    "amp,ampere=ampere kelvin newton joule watt volt ohm pascal hertz coulomb farad tesla henry "
    "inch,inches=inch foot,feet=foot mile pound calorie degree radian bit byte kilo=kilogram "
    "lightyear=light_year electronvolt=eV tonne rev,revolution=turn"
)
_COMMON_FACTORS = _names("m s g kg cm dm km mol h hr K L N J W V A C T Pa Ω °C")

_ANGLE, _CYCLES, _INFORMATION = frozenset({"angle"}), frozenset({"cycles"}), frozendict(bit=1.0)
_WITHOUT_PINT = {
    "percent": Unit(0.01),
    "radian": Unit(counts=_ANGLE),
    "degree": Unit(pi / 180, counts=_ANGLE),
    "bit": Unit(1, _INFORMATION, frozenset({"bits"})),
    "byte": Unit(8, _INFORMATION, frozenset({"bits"})),
    # kb is kilobits or kilobases.
    "b": Unit(1, _INFORMATION),
    "bp": Unit(1, _INFORMATION, frozenset({"bases"})),
}
_COUNTS = {"hertz": _CYCLES} | {
    name: frozenset({counted})
    for name, counted in _names(
        "becquerel,curie=decays gray=absorbed sievert,rem=equivalent"
    ).items()
}
_TEMPERATURE_SCALES = ("kelvin", "degree_Celsius", "degree_Fahrenheit", "degree_Rankine")
_loading = Lock()


def meanings(word: str) -> list[Unit]:
    """Returns what a word means as it is written: mostly one unit, and none if it is unknown."""
    found = next(_listed(word), None)
    if found is None:
        # Pint knows many more by their full names.
        unit = _defined(word.lower()) if len(word) > 3 and word.isascii() else None
        return [unit] if unit else []
    return _scaled(*found)


def meanings_in_any_case(word: str) -> list[Unit]:
    """Returns what a word such as `KG` or `hz` may mean. `m` and `M` stay different prefixes."""
    spellings = [
        (prefix, symbol)
        for prefix in dict.fromkeys(
            ("", word[0], word[0] if word[0] in "mMpP" else word[0].swapcase())
        )
        for symbol in (*_PREFIXED_SYMBOLS, *_SYMBOLS)
        if (prefix + symbol).lower() == word.lower()
    ]
    # The B of KB is a byte, as written.
    spellings.sort(key=lambda spelling: not word.endswith(spelling[1]))
    listed = filter(is_listed, map("".join, spellings))
    return [unit for spelling in listed for unit in meanings(spelling)]


def run_together(word: str, most: int = 3) -> Iterator[list[str]]:
    """Yields the ways to read a word as a product of common symbols: `Nm` as N and m."""
    for last in _COMMON_FACTORS:
        if word != last and word.endswith(last):
            rest = word.removesuffix(last)
            if is_listed(rest) and rest not in ("d", "y", "u", "in", "t", "b"):
                yield [rest, last]
            elif most > 2:
                yield from ([*parts, last] for parts in run_together(rest, most - 1))


def is_listed(word: str) -> bool:
    """Returns whether a word is a common unit. It never loads Pint."""
    return any(_listed(word))


def needs_pint(unit: str) -> bool:
    """Returns whether converting to this unit may take Pint. Bits, angles and money do not."""
    words = [factor.base for factor in parse_unit(unit) if isinstance(factor.base, str)]
    names = (next(_listed(word), (1, word))[1] for word in words)
    return any(name not in _WITHOUT_PINT and name[-1].isalpha() for name in names)


def preload(unit: str) -> None:
    """Starts loading Pint in the background, if this unit may need it."""
    if needs_pint(unit):
        _start_loading()


def _listed(word: str) -> Iterator[tuple[float, str]]:
    """Yields the prefix's size and the unit's name for each way to find a word in the lists."""
    if name := _SYMBOLS.get(word) or _PREFIXED_SYMBOLS.get(word):
        yield 1, name
    for length in (1, 2):
        if word[:length] in _PREFIXES and word[length:] in _PREFIXED_SYMBOLS:
            size, name = _PREFIXES[word[:length]], _PREFIXED_SYMBOLS[word[length:]]
            if size > 1 or name not in ("b", "byte"):  # dB is no tenth of a byte
                yield size, name
    lower = word.lower()
    for prefix, size in (("", 1.0), *_SPELLED_PREFIXES.items()):
        if lower.startswith(prefix):
            rest = lower.removeprefix(prefix)
            if name := _WORDS.get(rest) or _WORDS.get(rest.removesuffix("s")):
                # A food Calorie has a capital.
                yield 1000 if word.startswith("Calorie") else size, name


def _scaled(size: float, name: str) -> list[Unit]:
    unit = _WITHOUT_PINT.get(name) or _defined(name)
    if unit is None:
        return []
    units = [unit._replace(scale=unit.scale * size)]
    if name in ("rpm", "rps", "turn"):
        # 60 rpm is 1 Hz, and also 2π rad/s.
        units.insert(0, Unit(unit.scale / (2 * pi), unit.dimension, _CYCLES))
    elif name in ("Da", "kilodalton"):
        # Biochemists give molar masses in daltons.
        grams = size * (1000 if name == "kilodalton" else 1)
        units.append(Unit(grams).times(meanings("g")[0]).times(meanings("mol")[0], -1))
    return units


@lru_cache(maxsize=512)
def _defined(name: str) -> Unit | None:
    """Returns Pint's definition of one name."""
    with _loading:
        registry = _registry()
    found = registry.parse_unit_name(name)
    if not found:
        return None
    prefix, full_name, _ = found[0]
    if prefix and not name.startswith(prefix):
        return None
    try:
        zero, one, two = (
            registry.Quantity(x, prefix + full_name).to_root_units() for x in (0.0, 1.0, 2.0)
        )
    except pint.PintError:
        return None
    is_temperature = full_name in _TEMPERATURE_SCALES
    if zero.magnitude and not is_temperature:
        return None  # logarithmic, as decibels are
    powers = dict(one.unit_items())
    counts = _ANGLE if powers.pop("radian", 0) == 1 else _COUNTS.get(full_name, frozenset())
    scale = float(two.magnitude - one.magnitude)
    return Unit(scale, frozendict(powers), counts, zero.magnitude if is_temperature else None)


@cache
def _registry() -> Any:
    return pint.UnitRegistry()


@cache
def _start_loading() -> None:
    # The pause lets the card be drawn first.
    timer = Timer(PRELOAD_AFTER_SECONDS, _load)
    timer.daemon = True
    timer.start()


def _load() -> None:
    # Loading is pure Python. At the usual interval, a key would wait 5 ms after each system call.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        _defined("meter")
    finally:
        sys.setswitchinterval(usual)
