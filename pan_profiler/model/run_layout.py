"""Where in a run's folder each answer goes, and in which task's form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pan_profiler.core.errors import UsageError
from pan_profiler.formats.entries import Entry
from pan_profiler.formats.pan.run_folder import Result, ResultKey
from pan_profiler.formats.pan.runs import result_xml
from pan_profiler.formats.pan.tasks import TASKS, Task, task_named
from pan_profiler.model.prediction import ModelsByLanguage, Prediction
from pan_profiler.model.trained import Model


@dataclass(frozen=True)
class RunLayout:
    """Several systems for one language write a run each, into `subfolders` named for them.

    The answers of a language that has only one system go into all of those runs.
    """

    models: ModelsByLanguage
    tasks: dict[tuple[str, str], Task]
    subfolders: Sequence[str]
    several_languages: bool

    @classmethod
    def of(cls, entries: Iterable[Entry], models: ModelsByLanguage, task: str | None) -> Self:
        """`task` overrides the task that each model remembers."""
        tasks = {
            (model.system, lang): _task(model, task) for lang in models for model in models[lang]
        }
        rivals = dict.fromkeys(system for system, lang in tasks if len(models[lang]) > 1)
        return cls(models, tasks, list(rivals) or [""], len({entry.lang for entry in entries}) > 1)

    def keys(self, entry: Entry) -> list[ResultKey]:
        """The results that an author may get."""
        return [ResultKey(subfolder, entry.lang, entry.id) for subfolder in self.subfolders]

    def results(self, parts: Iterable[Prediction]) -> Iterator[Result]:
        for part in parts:
            system, lang = part.model.system, part.model.lang
            task = self.tasks[system, lang]
            flat = task.flat and not self.several_languages
            subfolders = [system] if len(self.models[lang]) > 1 else self.subfolders
            for entry, profile in zip(part.entries, part.profiles, strict=True):
                content = result_xml(entry, task, profile.labels)
                for subfolder in subfolders:
                    yield Result(ResultKey(subfolder, lang, entry.id), flat, content)


def _task(model: Model, name: str | None) -> Task:
    task = TASKS[name] if name else task_named(model.task, list(model.priors))
    if not model.priors.keys() & task.names:
        raise UsageError(
            f"{task.name} needs {', '.join(task.names)}, which the model does not give"
        )
    return task
