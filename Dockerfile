FROM python:3.13-slim-trixie
WORKDIR /app
# Everything is fetched here, at the versions that .ci/pin wrote. Nothing is at run time.
COPY .ci/image-requirements.txt ./
RUN pip install --no-cache-dir --only-binary :all: --no-deps -r image-requirements.txt && pip check
COPY tira.sh ./
COPY pan_profiler pan_profiler
COPY models models
RUN python -m compileall -q pan_profiler
ENTRYPOINT ["/app/tira.sh"]
