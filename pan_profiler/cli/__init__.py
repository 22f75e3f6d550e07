"""The command line: flags, progress and messages, with a module per command."""

import atexit
import gc
import logging
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from pan_profiler import __version__
from pan_profiler.cli.console import MessageHandler, say
from pan_profiler.core.errors import DataError, UsageError
from pan_profiler.core.interrupts import interrupts_deferred

_COMMANDS = (
    *("predict", "train", "evaluate", "compare", "search", "explain", "models"),
    *("regenerate", "rusprofiling", "shares", "stats"),
)


class _Commands(click.Group):
    """Imports only the command that is run, and turns a user's mistake into a message."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Within an import, a KeyboardInterrupt can get lost or turn into an ImportError.
        with interrupts_deferred():
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        logger, handler = logging.getLogger("pan_profiler"), MessageHandler()
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        try:
            return super().invoke(ctx)
        except (DataError, UsageError) as error:
            for line in str(error).split("\n"):
                say(f"error: {line}")
            ctx.exit(2 if isinstance(error, UsageError) else 1)
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            say(f"error: {cause}")
            ctx.exit(1)
        except MemoryError:
            say("error: out of memory: try fewer --jobs, or a smaller input")
            ctx.exit(1)
        except KeyboardInterrupt:
            say("interrupted")
            ctx.exit(130)
        finally:
            logger.removeHandler(handler)
            logger.setLevel(logging.NOTSET)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nExample:\n  pan-profiler predict -i examples/posts.csv --table -",
)
@click.version_option(__version__, prog_name="pan-profiler")
def commands() -> None:
    """Predict authors' gender and language variety from their texts, for research on corpora."""


def main() -> None:
    # The cores go to --jobs. This must come before numpy is imported.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    # Imports and corpora make many objects and few cycles: collecting often, or at the end, only
    # costs time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # A polite kill cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    commands(prog_name="pan-profiler")
