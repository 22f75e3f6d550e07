#!/bin/sh
# Runs pan-profiler from this checkout: `predict`, or the command that the first word names.
here=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")" && pwd)
if [ -z "${PYTHON:-}" ]; then
    PYTHON=python3
    [ -x "$here/.venv/bin/python" ] && PYTHON=$here/.venv/bin/python
fi
case ${1:--} in -*) set -- predict "$@" ;; esac
PYTHONPATH=$here${PYTHONPATH:+:$PYTHONPATH} PYTHONUTF8=1 exec "$PYTHON" -P -m pan_profiler "$@"
