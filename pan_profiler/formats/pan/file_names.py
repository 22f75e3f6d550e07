"""The file names of PAN 2013 and 2014, which hold the language and labels after the id."""

import re
from dataclasses import dataclass

# A test set has x's for its labels.
_NAME = re.compile(
    r"(?P<id>.+)_(?P<lang>[a-z]{2})_(?:(?P<age>\d0s|\d\d-(?:\d\d|xx))|x+(?:-x+)?)"
    r"_(?:(?P<gender>male|female)|x+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class LabelledName:
    """A label that the name withholds is empty. Labels are for training and scoring only."""

    id: str
    lang: str
    age: str
    gender: str


def parse_name(stem: str) -> LabelledName | None:
    """The parts of `ID_LANG_AGE_GENDER`, or None for a name of any other form."""
    if parts := _NAME.fullmatch(stem):
        return LabelledName(
            parts["id"], parts["lang"].lower(), parts["age"] or "", parts["gender"] or ""
        )
    return None


def author_id(stem: str) -> str:
    name = parse_name(stem)
    return name.id if name else stem
