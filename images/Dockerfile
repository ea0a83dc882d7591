# The images that run Doublure's own code, one target each. From the repository's root:
#   docker build --file images/Dockerfile --target proxy --tag localhost/doublure/proxy:0.1.0 .
# Each has its own user and needs no writable root. Doublure's code is the last layer, so a change rebuilds only that.

FROM docker.io/library/python:3.11-slim-bookworm AS base
# The official image ships its standard library uncompiled, and a read-only root cannot cache it.
RUN python -m compileall -q -x 'test|lib2to3' "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \
    && python -m venv --without-pip /opt/doublure \
    && id=10000 && for name in proxy hook gateway detector operator; do \
         id=$((id + 1)) && groupadd --gid $id doublure-$name \
         && useradd --uid $id --gid $id --home-dir /tmp --shell /usr/sbin/nologin doublure-$name || exit; \
       done
ENV PATH=/opt/doublure/bin:$PATH PYTHONUNBUFFERED=1
ENTRYPOINT ["doublure"]

# Build stages. They reach an image only by what is copied from them.

# One pinned list for each extra, so that a new dependency rebuilds only the images that use it.
FROM base AS lists
WORKDIR /source
COPY pyproject.toml constraints.txt ./
RUN python -m venv /opt/builder && /opt/builder/bin/pip install --quiet -c constraints.txt hatchling uv \
    && mkdir /lists && for extra in proxy,clouds hook gateway detector,cluster detector-cuda,cluster operator; do \
         /opt/builder/bin/uv pip compile --quiet --system-certs --no-header --no-annotate \
           --extra $extra -c constraints.txt --output-file /lists/${extra%,*} pyproject.toml || exit; \
       done

FROM lists AS code
COPY . .
RUN /opt/builder/bin/hatchling build --target wheel \
    && /opt/builder/bin/uv pip install --quiet --python /opt/doublure --no-cache --no-deps --compile-bytecode dist/*.whl

FROM base AS detector-libraries
COPY --from=lists /lists/detector /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt

FROM detector-libraries AS fetcher
ENV SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
COPY --from=code /opt/doublure /opt/doublure

# The cache keeps the download and the converted model from one build to the next.
FROM fetcher AS model
ARG DOUBLURE_MODEL HF_ENDPOINT HF_HUB_DISABLE_XET
RUN --mount=type=cache,target=/root/.cache \
    folder=$(doublure model fetch) && cp -rL "$folder" /opt/model && chmod -R a+rX /opt/model

FROM fetcher AS model-gpu
ARG DOUBLURE_MODEL HF_ENDPOINT HF_HUB_DISABLE_XET
RUN doublure model fetch --device gpu --output /opt/model && chmod -R a+rX /opt/model

# The images.

FROM base AS proxy
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends openssh-client && rm -rf /var/lib/apt/lists/*
COPY --from=lists /lists/proxy /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt
USER 10001:10001
CMD ["proxy"]
COPY --from=code /opt/doublure /opt/doublure

FROM base AS hook
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends git && rm -rf /var/lib/apt/lists/*
COPY --from=lists /lists/hook /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt
USER 10002:10002
CMD ["hook"]
COPY --from=code /opt/doublure /opt/doublure

FROM base AS gateway
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends nftables && rm -rf /var/lib/apt/lists/*
COPY --from=lists /lists/gateway /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt
USER 10003:10003
CMD ["gateway"]
COPY --from=code /opt/doublure /opt/doublure

FROM detector-libraries AS detector
ENV DOUBLURE_MODEL=/opt/model HF_HUB_OFFLINE=1
USER 10004:10004
CMD ["detector"]
COPY --from=model /opt/model /opt/model
COPY --from=code /opt/doublure /opt/doublure

# CUDA and cuDNN come as wheels; the node's NVIDIA runtime adds the driver. GKE mounts it in /usr/local/nvidia.
FROM base AS detector-cuda
COPY --from=lists /lists/detector-cuda /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt
ENV DOUBLURE_MODEL=/opt/model HF_HUB_OFFLINE=1 NVIDIA_DRIVER_CAPABILITIES=compute,utility \
    LD_LIBRARY_PATH=/usr/local/nvidia/lib64
USER 10004:10004
CMD ["detector"]
COPY --from=model-gpu /opt/model /opt/model
COPY --from=code /opt/doublure /opt/doublure

FROM base AS operator
COPY --from=lists /lists/operator /opt/doublure/requirements.txt
RUN pip --python /opt/doublure install --quiet --no-cache-dir --no-deps -r /opt/doublure/requirements.txt
USER 10005:10005
CMD ["operator"]
COPY --from=code /opt/doublure /opt/doublure
