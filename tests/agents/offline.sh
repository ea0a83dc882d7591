#!/bin/bash
# Runs a command in a network namespace that has loopback and nothing else, so that no agent can reach a real service.
set -euo pipefail
as_root=(); ((EUID == 0)) || as_root=(--map-root-user)
exec unshare "${as_root[@]}" --net -- sh -c 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"' sh "$@"
