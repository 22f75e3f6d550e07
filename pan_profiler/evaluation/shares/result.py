"""What `shares` returns."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pan_profiler.core.result import TabularResult
from pan_profiler.evaluation.pages import render
from pan_profiler.evaluation.shares.population import Population


@dataclass(frozen=True, repr=False)
class Shares(TabularResult):
    """Each class's share. `result["en"]["gender"]["female"]["share"]` reads `to_dict()`.

    Attributes
    ----------
    populations
        The results for each language or, with `by`, for each group and language.
    errors
        A message for each file that could not be read, and each language that got no shares.
    """

    populations: Sequence[Population]
    errors: Sequence[str]

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                **({} if population.group is None else {"group": population.group}),
                "lang": population.lang,
                "label": label,
                "class": name,
                **asdict(share),
                "authors": population.authors,
                "left_out": population.left_out,
                "labelled": shares.labelled,
                "note": shares.note,
            }
            for population in self.populations
            for label, shares in population.labels.items()
            for name, share in shares.classes.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        """The rows by language, label and class. With `by`, the group comes before the language."""
        nested: dict[str, Any] = {}
        for row in self.rows:
            branch = nested
            for key in ("group", "lang", "label", "class"):
                if key in row:
                    branch = branch.setdefault(row.pop(key), {})
            branch.update(row)
        return nested

    def to_html(self) -> str:
        """A self-contained report, with a plot of each interval."""
        return render("shares.html", {"estimated": self.summary()}, populations=self.populations)

    def summary(self) -> str:
        labels = dict.fromkeys(label for part in self.populations for label in part.labels)
        langs = sorted({population.lang for population in self.populations})
        groups = {population.group for population in self.populations} - {None}
        text = f"{', '.join(labels)} in {', '.join(langs)}"
        return f"{text}, for {len(groups):,} group{'s' * (len(groups) != 1)}" if groups else text
