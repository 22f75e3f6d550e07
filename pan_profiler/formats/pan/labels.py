"""Labels: PAN's own and those that a user names, and whether each holds classes or numbers."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal, cast, get_args

from pan_profiler.core.errors import UsageError
from pan_profiler.formats.tables.columns import column_name

LabelKind = Literal["class", "number"]
MOST_NUMERIC_CODES = 10  # More distinct whole numbers than this are a quantity, such as an age.

_RESERVED_NAMES = ("id", "lang", "joint", "system", "note", "texts", "characters")
_UNKNOWN = dict.fromkeys(("na", "n/a", "#n/a", "nan", "null", "?"), "")
_GENDER_SPELLING = {"m": "male", "f": "female", **_UNKNOWN}
_COUNTRIES = (
    "australia|canada|great britain|ireland|new zealand|united states|argentina|chile|colombia|"
    "mexico|peru|spain|venezuela|brazil|portugal|egypt|gulf|levantine|maghrebi"
)
# A comma is a decimal one, but 1,234 could be either, and so is no number.
_NUMBER = r"(?![-+]?[1-9]\d{0,2},\d{3}$)[-+]?\d{0,15}[.,]?\d{1,40}(e[-+]?\d\d?)?"


@dataclass(frozen=True)
class Label:
    """A truth column, and the attribute that answers it in a run.

    `pattern` matches its lower-cased values, and `spelling` says how runs give them: a value spelt
    as the empty string is unknown. A `numeric` label is learnt by regression. `kind_inferred` marks
    a column of numbers of which nobody said whether they are quantities or codes for classes.
    """

    name: str
    attribute: str
    pattern: str = ".*"
    spelling: Mapping[str, str] = field(default_factory=dict)
    numeric: bool = False
    kind_inferred: bool = field(default=False, compare=False)

    def spell(self, value: str) -> str:
        value = _normalised(value)
        return self.spelling.get(value, value.replace(",", ".") if self.numeric else value)

    def matches(self, value: str) -> bool:
        return not self.spell(value) or bool(re.fullmatch(self.pattern, _normalised(value)))

    def as_kind(self, kind: LabelKind | None) -> "Label":
        """The label with its kind stated, if `kind` states one."""
        if kind == "number":
            return Label(self.name, self.attribute, _NUMBER, _UNKNOWN, numeric=True)
        if kind == "class":
            return replace(self, numeric=False, kind_inferred=False)
        return self


GENDER = Label("gender", "gender", "m|f|male|female", _GENDER_SPELLING)
GENDER_FROM_TEXT = replace(GENDER, attribute="gender_txt")
GENDER_OR_BOT = replace(GENDER, pattern=f"bot|{GENDER.pattern}")
VARIETY = Label("variety", "variety", _COUNTRIES, _UNKNOWN)
AGE_DECADE = Label("age", "age_group", r"\d0s", _UNKNOWN)
AGE_RANGE = Label("age", "age_group", r"\d\d-(\d\d|xx)", {"xx-xx": "", **_UNKNOWN})
AGE = replace(AGE_RANGE, pattern=f"{AGE_RANGE.pattern}|{AGE_DECADE.pattern}")
BOT = Label("type", "type", "bot|human")
SPREADER = Label("type", "type", "0|1")
IRONY = Label("type", "type", "i|ni", {"i": "I", "ni": "NI"})
TRAIT_NAMES = ("extroverted", "stable", "agreeable", "conscientious", "open")
TRAITS = tuple(Label(name, name).as_kind("number") for name in TRAIT_NAMES)

# The labels whose values say what they are, wherever their column stands.
SELF_EVIDENT = (GENDER, VARIETY, AGE)
PAN_LABELS = {label.name: label for label in (*SELF_EVIDENT, *TRAITS)} | {"age_group": AGE}


def parse_labels(
    labels: str | Sequence[str] | Mapping[str, str | None] | None,
) -> tuple[tuple[str, ...], dict[str, LabelKind]]:
    """The names in `age:number,flag:class,gender`, and the kind of each name that states one."""
    if isinstance(labels, Mapping):
        labels = [f"{name}:{kind or ''}" for name, kind in labels.items()]
    elif isinstance(labels, str):
        labels = labels.split(",")
    names, kinds = [], {}
    for entry in labels or ():
        name, _, kind = entry.partition(":")
        name, kind = column_name(name), kind.strip().lower()
        if kind and (not name or kind not in get_args(LabelKind)):
            raise UsageError(f"a label is NAME, NAME:number or NAME:class, not {entry!r}")
        if name:
            names.append(name)
        if kind:
            kinds[name] = cast(LabelKind, kind)
    return tuple(names), kinds


def label_named(name: str, values: Collection[str] = (), kind: LabelKind | None = None) -> Label:
    """The label of a column that a user names. Unless `kind` is stated, its `values` decide it."""
    if not re.fullmatch(r"[^\W\d][\w-]*", name) or name in _RESERVED_NAMES:
        raise UsageError(f"{name!r} cannot name a label: it is reserved, or has odd characters")
    label = PAN_LABELS.get(name, Label(name, name))
    if label.numeric or kind == "number":
        return label.as_kind(kind)
    as_number = label.as_kind("number")
    numbers = {as_number.spell(value) for value in values if as_number.matches(value)} - {""}
    words = {value for value in values if not as_number.matches(value)}
    are_quantities = have_fractions(numbers) or len(numbers) > MOST_NUMERIC_CODES
    # A few words among many numbers are slips, to be reported rather than learnt as classes.
    # So are words beside codes, though a range such as 3+ is a code like the others.
    has_strays = len(numbers) >= max(len(words), 2) and not all(map(_has_digit, words))
    if not kind and (has_strays or (are_quantities and len(numbers) > len(words))):
        return replace(as_number, kind_inferred=True)
    if numbers and not words:
        return replace(label, spelling={**_UNKNOWN, **label.spelling}, kind_inferred=not kind)
    return label


def have_fractions(numbers: Collection[str]) -> bool:
    return any(not float(number).is_integer() for number in numbers)


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


def _normalised(value: str) -> str:
    """Lower-cased and trimmed. Spreadsheets and pandas write the class 1 as 1.0."""
    value = " ".join(value.lower().split())
    if re.search("[.,]|e[-+]", value) and re.fullmatch(_NUMBER, value):
        number = Decimal(value.replace(",", "."))
        if number == int(number):
            return str(int(number))
    return value
