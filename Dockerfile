FROM python:3.13-slim
WORKDIR /app
COPY setup.cfg pyproject.toml README.md tira.sh ./
COPY pan_profiler pan_profiler
COPY models models
# Everything is fetched here: nothing is at run time.
RUN pip install --no-cache-dir --editable . && python -m compileall -q pan_profiler
ENTRYPOINT ["/app/tira.sh"]
