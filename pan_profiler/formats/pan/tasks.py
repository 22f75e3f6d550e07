"""The task table: each PAN year's labels, run layout, measures and quirks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pan_profiler.formats.pan import labels as pan
from pan_profiler.formats.pan.labels import Label, label_named

CUSTOM = "custom"


@dataclass(frozen=True)
class Task:
    """A shared task, or the labels of a user's own corpus.

    Attributes
    ----------
    measures
        Each key of the task's prototext, paired with our name for that score.
    flat
        Whether a run in one language has no `LANG/` folder.
    constants
        Attributes that every result carries.
    ranked_by
        The scores whose mean is the ranking score. If empty, it is the mean of all accuracies.
    has_ranking
        False with a number of the user's own, whose error may be on any scale.
    languages
        The languages that the official ranking always averages over.
    unanswered
        Scores that are always 0, as they are for answers that no system here gives.
    labels_in_names
        Whether author files are called `ID_LANG_AGE_GENDER.xml`.
    """

    name: str
    title: str
    labels: tuple[Label, ...]
    measures: tuple[tuple[str, str], ...]
    flat: bool = False
    constants: Mapping[str, str] = field(default_factory=dict)
    ranked_by: tuple[str, ...] = ()
    has_ranking: bool = True
    languages: tuple[str, ...] = ()
    unanswered: tuple[str, ...] = ()
    labels_in_names: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(label.name for label in self.labels)

    @property
    def sole_language(self) -> str | None:
        return self.languages[0] if len(self.languages) == 1 else None


def _keys(*names: str) -> tuple[tuple[str, str], ...]:
    """Measures whose keys in the prototext are our own names for them."""
    return tuple((name, name) for name in names)


_BOTH = (("both", "joint"),)
_GENDER_AGE = _keys("gender", "age") + _BOTH
_TWITTER = {"type": "twitter"}

# Where two years have the same columns, a truth file is taken for the first of them.
_ROWS = (
    Task(
        "pan17",
        "PAN 2017",
        (pan.GENDER, pan.VARIETY),
        _keys("gender", "variety") + _BOTH,
        languages=("es", "en", "pt", "ar"),
    ),
    Task(
        "pan18",
        "PAN 2018",
        (pan.GENDER_FROM_TEXT,),
        (("gender_txt", "gender"), ("gender_img", "image"), ("gender_comb", "combined")),
        unanswered=("image", "combined"),
    ),
    Task(
        "rusprofiling", "RusProfiling", (pan.GENDER,), _keys("gender"), flat=True, languages=("ru",)
    ),
    Task(
        "pan13",
        "PAN 2013",
        (pan.GENDER, pan.AGE_DECADE),
        _GENDER_AGE,
        flat=True,
        ranked_by=("joint",),
        labels_in_names=True,
    ),
    Task("pan16", "PAN 2016", (pan.GENDER, pan.AGE), _GENDER_AGE, flat=True, constants=_TWITTER),
    Task(
        "pan14",
        "PAN 2014",
        (pan.GENDER, pan.AGE_RANGE),
        _GENDER_AGE,
        flat=True,
        constants=_TWITTER,
        ranked_by=("joint",),
        labels_in_names=True,
    ),
    Task(
        "pan15",
        "PAN 2015",
        (pan.GENDER, pan.AGE, *pan.TRAITS),
        (*_GENDER_AGE, *_keys(*pan.TRAIT_NAMES), ("RMSE", "rmse"), ("GLOBAL", "global")),
        flat=True,
        constants=_TWITTER,
        ranked_by=("global",),
    ),
    Task(
        "pan19",
        "PAN 2019",
        (pan.BOT, pan.GENDER_OR_BOT),
        _keys("type", "gender"),
        ranked_by=("type", "gender"),
    ),
    Task("pan21", "PAN 2021", (pan.SPREADER,), _keys("type")),
    Task("pan20", "PAN 2020", (pan.SPREADER,), _keys("type")),
    Task("pan22", "PAN 2022", (pan.IRONY,), _keys("type")),
)
TASKS = {task.name: task for task in _ROWS}


def custom_task(labels: Sequence[Label]) -> Task:
    class_labels = [label for label in labels if not label.numeric]
    measures = _keys(*(label.name for label in labels)) + (_BOTH if len(class_labels) > 1 else ())
    has_ranking = len(class_labels) == len(labels)
    return Task(CUSTOM, "your own labels", tuple(labels), measures, has_ranking=has_ranking)


def task_named(name: str, label_names: Sequence[str]) -> Task:
    """A row of the table, or for `custom` a task made of the given labels."""
    return custom_task(list(map(label_named, label_names))) if name == CUSTOM else TASKS[name]


def task_for(labels: Collection[Label], langs: Collection[str]) -> Task:
    """The task held in just these languages with these labels, else the first that has them."""
    names = {label.name for label in labels}
    for task in _ROWS:
        if set(langs) == {task.sole_language} and names == set(task.names):
            return task
    fitting = (task for task in _ROWS if all(label in task.labels for label in labels))
    return next(fitting, None) or custom_task(list(labels))
