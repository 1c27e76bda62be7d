# Build from the project's root. docs/hosting.md has the commands.
# The base needs Python 3.11 or later, with venv.
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/oddsmith
COPY . /source
RUN /opt/oddsmith/bin/pip install --no-cache-dir "/source[postgres]"

FROM ${BASE}
COPY --from=build /opt/oddsmith /opt/oddsmith
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV PATH=/opt/oddsmith/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ODDSMITH_DATA_DIR=/data \
    ODDSMITH_DESK=off
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD ["python3", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
# No shell stands in between, so SIGTERM reaches the server. A command such as `backup` can follow these flags.
ENTRYPOINT ["oddsmith", "--no-browser", "--host", "0.0.0.0", "--port", "8000"]
