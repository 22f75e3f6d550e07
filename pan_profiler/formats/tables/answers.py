"""The columns of the table of answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from pan_profiler.core.authors import Profile


@dataclass(frozen=True, slots=True)
class AuthorAnswer:
    """One system's answer for one author, with the author's numbers of texts and characters.

    `numeric_labels` are those that the system answers with a number. An author whose language has
    no model has no system, and a profile with only a note.
    """

    id: str
    lang: str
    system: str
    profile: Profile
    texts: int
    characters: int
    numeric_labels: Collection[str] = field(default=(), repr=False)


def answer_rows(answers: Sequence[AuthorAnswer]) -> list[dict[str, Any]]:
    """One row for each answer, all with the same columns. A note leaves the labels empty."""
    classes: dict[str, dict[str, float]] = {}
    for answer in answers:
        for label in answer.profile.labels:
            classes.setdefault(label, {}).update(answer.profile.probabilities.get(label, {}))
    empty_row = dict.fromkeys(
        [
            *("id", "lang"),
            *(column for label in classes for column in (label, f"{label}_probability")),
            *("system", "note"),
            *(f"{label}_probability_{name}" for label in classes for name in classes[label]),
            *("texts", "characters"),
        ]
    )
    return [empty_row | _cells(answer) for answer in answers]


def _cells(answer: AuthorAnswer) -> dict[str, Any]:
    profile = answer.profile
    cells: dict[str, Any] = {
        "id": answer.id,
        "lang": answer.lang,
        "system": answer.system,
        "note": profile.note,
        "texts": answer.texts,
        "characters": answer.characters,
    }
    if profile.note:
        return cells
    for label, value in profile.labels.items():
        probabilities = profile.probabilities.get(label, {})
        cells[label] = float(value) if label in answer.numeric_labels else value
        cells[f"{label}_probability"] = probabilities.get(value)
        for name, probability in probabilities.items():
            cells[f"{label}_probability_{name}"] = probability
    return cells
