# From the repository's root: docker build -f deploy/Dockerfile -t snaps-rt .
ARG BASE=python:3.14-slim-bookworm

FROM ${BASE} AS build
# With no C compiler the build still succeeds, but the linker is much slower.
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY . .
# As constraints, the tested versions pin what is needed and install nothing else.
RUN python -m venv /opt/snaps-rt \
    && /opt/snaps-rt/bin/pip install --no-cache-dir --constraint requirements-dev.txt .

FROM ${BASE}
# A new volume takes its owner and mode from the folder that it covers.
RUN groupadd --gid 10001 snaps-rt \
    && useradd --uid 10001 --gid 10001 --no-create-home --shell /usr/sbin/nologin snaps-rt \
    && install -d -o snaps-rt -g snaps-rt -m 0700 /store /backups /tokens
COPY --from=build /opt/snaps-rt /opt/snaps-rt
ENV PATH=/opt/snaps-rt/bin:$PATH
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["snaps-rt"]
CMD ["--help"]
