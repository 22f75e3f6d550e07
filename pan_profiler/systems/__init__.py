"""The systems, by name. A new one is a module, and a line in `SYSTEMS`."""

from typing import get_type_hints

from pan_profiler.systems.base import Recipe
from pan_profiler.systems.cic import CicRecipe
from pan_profiler.systems.insa.system import InsaRecipe
from pan_profiler.systems.ldr import LdrRecipe
from pan_profiler.systems.lexicon import LexiconRecipe
from pan_profiler.systems.majority import MajorityRecipe
from pan_profiler.systems.ngram import NgramRecipe
from pan_profiler.systems.stack.recipe import StackRecipe

SYSTEMS: dict[str, Recipe] = {
    "stack": StackRecipe(),
    "insa": InsaRecipe(),
    "insa-successive": InsaRecipe(order=("gender", "variety")),
    "cic-1": CicRecipe(endings=True, weighting="sublinear", min_count=5),
    "cic-2": CicRecipe(word_sizes=(1,), min_count=5),
    "cic-3": LexiconRecipe(),
    "cic-4": CicRecipe(word_sizes=(1,), character_sizes=(2, 3, 4), min_count=5),
    "cic-5": CicRecipe(word_sizes=(1,), character_sizes=(2, 3, 4), min_count=50),
    "ngram": NgramRecipe(),
    "ldr": LdrRecipe(),
    "majority": MajorityRecipe(),
}
DEFAULT = "stack"
# One name for several systems, which then run side by side.
FAMILIES = {"cic": ("cic-1", "cic-2", "cic-3", "cic-4", "cic-5")}
# Systems that read one language only.
LANGUAGES = dict.fromkeys(FAMILIES["cic"], "ru")


def has_probabilities(system: str) -> bool:
    return system in SYSTEMS and get_type_hints(SYSTEMS[system].fit)["return"].probabilistic
