"""The task table: each PAN year's labels, run layout and measures."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pan_profiler.core.errors import UsageError

COUNTRIES = (
    "australia|canada|great britain|ireland|new zealand|united states|argentina|chile|colombia|"
    "mexico|peru|spain|venezuela|brazil|portugal|egypt|gulf|levantine|maghrebi"
)


@dataclass(frozen=True)
class Label:
    """A truth column. `pattern` matches its lower-cased values; `spelling` is how runs give them.

    A value spelt as the empty string is unknown.
    """

    name: str
    attribute: str
    pattern: str = ".*"
    spelling: Mapping[str, str] = field(default_factory=dict)
    numeric: bool = False

    def spell(self, value: str) -> str:
        value = " ".join(value.lower().split())
        return self.spelling.get(value, value.replace(",", ".") if self.numeric else value)

    def matches(self, value: str) -> bool:
        value = " ".join(value.lower().split())
        return not self.spell(value) or bool(re.fullmatch(self.pattern, value))


@dataclass(frozen=True)
class Task:
    """A shared task.

    `measures` pairs each key of its prototext with our name for that score. `ranked_by` names the
    scores whose mean is the ranking score; if it is empty, that is the mean of all accuracies.
    `languages` are those that the official ranking always averages over.
    """

    name: str
    labels: tuple[Label, ...]
    measures: tuple[tuple[str, str], ...]
    flat: bool = False
    constants: Mapping[str, str] = field(default_factory=dict)
    ranked_by: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)


def _same(*names: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, name) for name in names)


_UNKNOWN = dict.fromkeys(("na", "n/a", "#n/a", "nan", "null", "?"), "")
_SEXES = {"m": "male", "f": "female", **_UNKNOWN}
# A comma is a decimal one, but 1,234 could be either, and so is no number.
_NUMBER = r"(?![-+]?[1-9]\d{0,2},\d{3}$)[-+]?\d{0,15}[.,]?\d{1,20}(e[-+]?\d\d?)?"
_GENDER = Label("gender", "gender", "m|f|male|female", _SEXES)
_GENDER_TXT = Label("gender", "gender_txt", _GENDER.pattern, _SEXES)
_VARIETY = Label("variety", "variety", COUNTRIES, _UNKNOWN)
_AGE = Label("age", "age_group", r"\d\d-(\d\d|xx)|\d0s", {"xx-xx": "", **_UNKNOWN})
_BOT = Label("type", "type", "bot|human")
_BOT_GENDER = Label("gender", "gender", "bot|" + _GENDER.pattern, _SEXES)
_SPREADER = Label("type", "type", "0|1")
_IRONY = Label("type", "type", "i|ni", {"i": "I", "ni": "NI"})
_TRAIT_NAMES = ("extroverted", "stable", "agreeable", "conscientious", "open")
_TRAITS = tuple(Label(name, name, _NUMBER, _UNKNOWN, numeric=True) for name in _TRAIT_NAMES)
_BOTH = (("both", "joint"),)
_AGE_MEASURES = _same("gender", "age") + _BOTH
_TRAIT_MEASURES = (*_AGE_MEASURES, *_same(*_TRAIT_NAMES), ("RMSE", "rmse"), ("GLOBAL", "global"))
_TEXT_MEASURES = (("gender_txt", "gender"), ("gender_img", "image"), ("gender_comb", "combined"))

# Where two years have the same columns, a truth file is taken for the first of them.
TASKS = {
    task.name: task
    for task in (
        Task(
            "pan17",
            (_GENDER, _VARIETY),
            _same("gender", "variety") + _BOTH,
            languages=("es", "en", "pt", "ar"),
        ),
        Task("pan18", (_GENDER_TXT,), _TEXT_MEASURES),
        Task("rusprofiling", (_GENDER,), _same("gender"), flat=True),
        Task("pan16", (_GENDER, _AGE), _AGE_MEASURES, True, {"type": "twitter"}),
        Task("pan14", (_GENDER, _AGE), _AGE_MEASURES, True, {"type": "twitter"}),
        Task(
            "pan15",
            (_GENDER, _AGE, *_TRAITS),
            _TRAIT_MEASURES,
            True,
            {"type": "twitter"},
            ranked_by=("global",),
        ),
        Task("pan19", (_BOT, _BOT_GENDER), _same("type", "gender"), ranked_by=("type", "gender")),
        Task("pan21", (_SPREADER,), _same("type")),
        Task("pan20", (_SPREADER,), _same("type")),
        Task("pan22", (_IRONY,), _same("type")),
    )
}
CUSTOM = "custom"
# The labels whose values say what they are, wherever their column stands.
SELF_EVIDENT = (_GENDER, _VARIETY, _AGE)
PAN_LABELS = {label.name: label for label in (*SELF_EVIDENT, *_TRAITS)} | {"age_group": _AGE}


def label_named(name: str, values: Collection[str] = ()) -> Label:
    """A label that a user names. A column of decimal numbers is one to regress on."""
    if not re.fullmatch(r"[^\W\d][\w-]*", name) or name in (
        "id",
        "lang",
        "joint",
        "system",
        "note",
    ):
        raise UsageError(f"{name!r} cannot name a label: it is reserved, or has odd characters")
    label = PAN_LABELS.get(name, Label(name, name))
    number = replace(label, pattern=_NUMBER, spelling=_UNKNOWN, numeric=True)
    decimal = any("." in number.spell(value) for value in values)
    return number if decimal and all(map(number.matches, values)) else label


def custom_task(labels: Sequence[Label]) -> Task:
    joint = _BOTH if sum(not label.numeric for label in labels) > 1 else ()
    return Task(CUSTOM, tuple(labels), _same(*(label.name for label in labels)) + joint)


def task_named(name: str, labels: Sequence[str]) -> Task:
    """A row of the table, or for `custom` a task made of the given labels."""
    return custom_task([label_named(x) for x in labels]) if name == CUSTOM else TASKS[name]


def task_for(labels: Collection[Label], langs: Collection[str]) -> Task:
    """The first task that has all these labels, else one made of them."""
    if set(langs) == {"ru"} and {label.name for label in labels} == {_GENDER.name}:
        return TASKS["rusprofiling"]
    holding = (task for task in TASKS.values() if all(x in task.labels for x in labels))
    return next(holding, None) or custom_task(list(labels))
