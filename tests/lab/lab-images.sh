#!/bin/bash
# Builds images with buildah, with no daemon and no registry, and loads them into the lab's node.
# It runs outside the lab's network, since apt and pip need the machine's.
# Usage: lab-images.sh stand-ins | build TAG BUILD_ARGUMENT... | load TAG | prune
set -euo pipefail
[ -n "${PRIVATE_MOUNTS:-}" ] || PRIVATE_MOUNTS=1 exec unshare --mount "$0" "$@"
. "$(dirname "$0")/env.sh"

LAYOUT=$STATE/images  # one OCI layout for all the images, so that a shared layer is written once
STORE=$WORK/buildah
export TMPDIR=$WORK/tmp  # where buildah keeps RUN's caches
mkdir -p "$LAYOUT" "$TMPDIR"

buildah() { command buildah --root "$STORE/root" --runroot "$STORE/run" --storage-driver overlay "$@"; }

# The machine's CA bundle is lent to RUN steps, and stays out of the image.
build() {
  local tag=$1 bundle=/etc/ssl/certs/ca-certificates.crt
  shift
  buildah build --layers --pull-never --isolation chroot --format docker --tag "$tag" \
    --volume "$bundle:$bundle:ro" "$@"
}

stand_in() {
  buildah inspect --type image "$2" > /dev/null 2>&1 ||
    build "$2" --quiet --layers=false --target "$1" --file "$LAB/stand-ins.Dockerfile" "$WORK/stand-ins" > /dev/null
}

stand_ins() {
  local context=$WORK/stand-ins python=docker.io/library/python:3.11-slim-bookworm
  rm -rf "$context"
  mkdir -p "$context/nodejs/bin"
  cp -al "$TOOLS"/nodejs/bin/{node,npm,npx} "$context/nodejs/bin"
  cp -al "$TOOLS/nodejs/lib" "$context/nodejs"
  cp /usr/bin/catatonit /bin/busybox /lib64/ld-linux-x86-64.so.2 "$context"
  ln -L "$TOOLS"/bin/{coredns,kubectl,vault} "$context"
  # shellcheck disable=SC2016
  buildah inspect --type image $python > /dev/null 2>&1 ||
    mmdebstrap --quiet --variant=apt --include=python3-pip,python3-venv,python-is-python3,ca-certificates \
      --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
      --customize-hook='rm -f "$1"/usr/lib/python3*/EXTERNALLY-MANAGED' \
      bookworm "$context/debian.tar" "deb http://deb.debian.org/debian bookworm main"
  stand_in python $python
  stand_in pause localhost/lab/pause:1
  stand_in coredns localhost/lab/coredns:1
  stand_in kubectl "registry.k8s.io/kubectl:v$KUBERNETES_VERSION"
  stand_in nodejs docker.io/library/node:24-bookworm-slim
  stand_in vault "docker.io/hashicorp/vault:$VAULT_VERSION"
  rm -r "$context"
}

# Sends the node only the layers that it lacks, so that a change of source is loaded in a second.
load() {
  local tag=$1 parcel manifest
  parcel=$(mktemp -d)
  # Two images load at once, and skopeo writes a layer that they share again while tar reads it.
  exec 9> "$LAYOUT.lock"
  flock 9
  skopeo copy --quiet --dest-oci-accept-uncompressed-layers --dest-shared-blob-dir "$LAYOUT/blobs" \
    "containers-storage:[overlay@$STORE/root+$STORE/run]$tag" "oci:$parcel"
  jq --arg tag "$tag" '.manifests[0].annotations = {"io.containerd.image.name": $tag}' "$parcel/index.json" > "$parcel/named"
  mv "$parcel/named" "$parcel/index.json"
  manifest=$(jq -r '.manifests[0].digest' "$parcel/index.json")
  { echo "$manifest"; jq -r '.config.digest, .layers[].digest' "$LAYOUT/blobs/${manifest/://}"; } | sort -u |
    comm -23 - <(in_node ctr --namespace k8s.io content ls --quiet | sort) | sed 's#:#/#; s#^#blobs/#' > "$parcel/lacking"
  tar --create -C "$parcel" oci-layout index.json -C "$LAYOUT" --files-from "$parcel/lacking" |
    in_node ctr --namespace k8s.io images import - > /dev/null
  rm -r "$parcel"
}

case $1 in
  stand-ins) stand_ins ;;
  prune) { buildah rm --all; buildah rmi --prune; } > /dev/null ;;
  build | load) "$@" ;;
esac
