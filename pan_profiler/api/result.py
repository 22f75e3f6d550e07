"""Moved to core."""

from pan_profiler.core.result import TabularResult

__all__ = ["TabularResult"]
