"""Imports run one way."""

import configparser
import re

from conftest import ROOT

PACKAGE = ROOT / "pan_profiler"
# Each part may import those on earlier lines, less what FORBIDDEN names.
LAYERS = [
    "core",
    "formats text",
    "features",
    "systems",
    "model",
    "store evaluation",
    "experiments",
    "api",
    "cli",
    "__init__ __main__",
]
FORBIDDEN = {("features", "formats"), ("systems", "formats")}


def test_imports_run_one_way():
    level = {part: number for number, line in enumerate(LAYERS) for part in line.split()}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for other in set(
            re.findall(r"from pan_profiler(?:\.| import )([a-z]\w*)", path.read_text())
        ):
            assert other == part or level[other] < level[part], f"{path} imports {other}"
            assert (part, other) not in FORBIDDEN, f"{path} imports {other}"


def test_the_wheel_lists_every_package():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    folders = [path.parent.relative_to(ROOT) for path in PACKAGE.rglob("__init__.py")]
    assert {".".join(folder.parts) for folder in folders} <= {*setup["options"]["packages"].split()}
