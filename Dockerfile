# Any Debian image with Python 3.11 or later and its venv module will do.
ARG BASE_IMAGE=docker.io/library/python:3.11-slim

FROM ${BASE_IMAGE} AS build
# For a build from a folder of wheels, with no package index.
ARG PIP_NO_INDEX
ARG PIP_FIND_LINKS
# "postgres dask" makes an image that can also be, or use, a Dask cluster.
ARG EXTRAS="postgres"
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python3 -m venv /opt/tools \
    && /opt/tools/bin/pip install --quiet "uv>=0.9" \
    && python3 -m venv --without-pip /opt/lampwright

# Print takes Japanese and other scripts from these. FONTS="" builds without them, and without apt.
ARG FONTS="fonts-noto-cjk fonts-noto-core"
RUN mkdir /opt/fonts && if [ -n "$FONTS" ]; then \
        apt-get update -qq \
        && apt-get install -qq --yes --no-install-recommends $FONTS >/dev/null \
        && find /usr/share/fonts -name 'NotoSans*' -exec cp {} /opt/fonts \; \
        && for name in $FONTS; do cp /usr/share/doc/$name/copyright /opt/fonts/$name.txt; done; \
    fi

# The locked dependencies have a layer of their own, which a change to the code leaves cached.
COPY pyproject.toml uv.lock ./
RUN /opt/tools/bin/uv export --quiet --frozen --no-dev --no-emit-project \
        $(for extra in $EXTRAS; do echo "--extra=$extra"; done) --output-file requirements.txt \
    && /opt/tools/bin/pip --python /opt/lampwright/bin/python install --quiet \
        --require-hashes --no-deps --requirement requirements.txt

COPY . .
RUN /opt/tools/bin/pip --python /opt/lampwright/bin/python install --quiet --no-deps .

FROM ${BASE_IMAGE}
# OpenShift and its like run the image under a uid of their own, in group 0.
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home lampwright \
    && install -d -o lampwright -g 0 -m 2775 /data
COPY --from=build /opt/fonts /usr/share/fonts/noto
COPY --from=build /opt/lampwright /opt/lampwright
# /data and /dev/shm are the two places that stay writable when the root is read-only.
ENV PATH=/opt/lampwright/bin:$PATH \
    HOME=/data \
    LAMPWRIGHT_DATA_FOLDER=/data \
    TMPDIR=/dev/shm \
    SQLITE_TMPDIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, unlike urllib, ignores any proxy in the environment.
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8000)); c.request('GET', os.getenv('SCRIPT_NAME', '') + '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["lampwright"]
CMD ["serve", "--host", "0.0.0.0"]
