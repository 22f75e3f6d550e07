"""What `evaluate` and `compare` both produce: each system's answers, beside the truth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pan_profiler.formats.pan.tasks import Task

JOINT = "joint"
# Each author's true class, and the class given, if one was.
Outcomes = Sequence[tuple[str, str | None]]


@dataclass(frozen=True)
class Answer:
    """An author's truth beside what was given. `confidence` is the probability of each answer."""

    id: str
    truth: Mapping[str, str]
    given: Mapping[str, str]
    confidence: Mapping[str, float]
    note: str = ""


@dataclass(frozen=True)
class SystemAnswers:
    """A system's or a run's answers on one test.

    `training` holds its numbers of training authors and features, and its times.
    A point of a learning curve has a `train_size`.
    """

    system: str
    lang: str
    test: str
    answers: Sequence[Answer]
    training: Mapping[str, float] = field(default_factory=dict)
    train_size: int | None = None

    @property
    def key(self) -> dict[str, str]:
        """The first columns of each row that is made from these answers."""
        test = f"{self.test}, {self.train_size} to train" if self.train_size else self.test
        return {"lang": self.lang, "test": test, "system": self.system}


def full_size(results: Sequence[SystemAnswers]) -> list[SystemAnswers]:
    """All but the smaller points of learning curves."""
    return [result for result in results if not result.train_size]


def by_test(results: Sequence[SystemAnswers]) -> dict[tuple[str, str], list[SystemAnswers]]:
    """The systems that met the same conditions, by language and test."""
    groups: dict[tuple[str, str], list[SystemAnswers]] = {}
    for result in results:
        groups.setdefault((result.lang, result.key["test"]), []).append(result)
    return groups


def class_labels(answers: Sequence[Answer], task: Task) -> list[str]:
    """The labels with classes that the truth has for any of these authors."""
    names = (label.name for label in task.labels if not label.numeric)
    return [name for name in names if any(name in answer.truth for answer in answers)]


def outcomes_by_label(answers: Sequence[Answer], task: Task) -> dict[str, Outcomes]:
    """For the authors whose truth is known. Several labels also have a joint outcome."""
    labels = class_labels(answers, task)
    outcomes: dict[str, Outcomes] = {label: label_outcomes(answers, label) for label in labels}
    if len(labels) > 1:
        outcomes[JOINT] = _joint_outcomes(answers, labels)
    return outcomes


def label_outcomes(answers: Sequence[Answer], label: str) -> Outcomes:
    known = (answer for answer in answers if label in answer.truth)
    return [(answer.truth[label], answer.given.get(label)) for answer in known]


def _joint_outcomes(answers: Sequence[Answer], labels: Sequence[str]) -> Outcomes:
    outcomes = []
    for answer in answers:
        if known := [label for label in labels if label in answer.truth]:
            truth = " / ".join([answer.truth[label] for label in known])
            given = [answer.given[label] for label in known if label in answer.given]
            outcomes.append((truth, " / ".join(given) if len(given) == len(known) else None))
    return outcomes
