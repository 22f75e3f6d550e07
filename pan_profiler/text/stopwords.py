"""Stop-word lists, from the `stop-words` package. They are read only in training."""

from pan_profiler.core.errors import UsageError


def stop_words(lang: str) -> tuple[str, ...]:
    from stop_words import StopWordError, get_stop_words

    try:
        return tuple(sorted({word.lower() for word in get_stop_words(lang)}))
    except StopWordError:
        raise UsageError(f"there is no stop-word list for {lang}: set stop_words=false") from None
