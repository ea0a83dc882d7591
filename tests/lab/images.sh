#!/bin/bash
# Builds the images whose sources have changed, and loads them into the running cluster.
# Usage: images.sh kind|lab [IMAGE...]    with WITH_RELEASED set, also the last release's
set -euo pipefail
. "$(dirname "$0")/env.sh"
cd "$ROOT"

driver_name=$1 driver=$LAB/$1.sh
shift
[ $# -gt 0 ] || set -- agent proxy hook gateway operator detector
mkdir -p "$WORK/logs" "$STATE/loaded"

# A copy, so that every image holds the same code even if a file is edited meanwhile.
rm -rf "$WORK/sources"
mkdir "$WORK/sources"
tar --create --exclude __pycache__ images pyproject.toml constraints.txt README.md LICENSE policies ./*/doublure*/ |
  tar --extract -C "$WORK/sources"
cd "$WORK/sources"

fingerprint() { find "$@" -type f -exec cksum {} + | sort | cksum; }
agent_sources=$(fingerprint images/agent.Dockerfile constraints.txt)
code_sources=$(fingerprint images/Dockerfile pyproject.toml constraints.txt policies ./*/doublure*/)

# refresh IMAGE FINGERPRINT BUILD_ARGUMENT...
refresh() {
  local image=$1 sources=$2 tag=localhost/doublure/$1:$VERSION log=$WORK/logs/$1.log
  shift 2
  [ "$(cat "$STATE/loaded/$image" 2> /dev/null)" != "$sources" ] || return 0
  "$driver" build "$tag" "$@" . > "$log" 2>&1 || { tail -n 20 "$log" >&2; fail "$image did not build: see $log"; }
  "$driver" load "$tag"
  echo "$sources" > "$STATE/loaded/$image"
  say "loaded $tag"
  # The tag is the same, so a Deployment would not notice.
  kubectl get deployments --all-namespaces --output \
    'jsonpath={range .items[*]}{.metadata.namespace} {.metadata.name} {..containers[*].image}{"\n"}{end}' |
    while read -r namespace name images; do
      [[ $images != *"$tag"* ]] || kubectl --namespace "$namespace" rollout restart "deployment/$name" > /dev/null
    done
}

hub_settings=()
for variable in DOUBLURE_MODEL HF_ENDPOINT HF_HUB_DISABLE_XET; do
  [ -z "${!variable:-}" ] || hub_settings+=(--build-arg "$variable=${!variable}")
done

# These share little with the others, so they build beside them.
{
  [[ " $* " != *" agent "* ]] || refresh agent "$agent_sources" --file images/agent.Dockerfile
  [ -z "${WITH_RELEASED:-}" ] || "$LAB/released.sh" "$driver_name"
} &
side_build=$!
trap 'wait "$side_build"' EXIT
for image; do
  [ "$image" = agent ] ||
    refresh "$image" "$code_sources" --file images/Dockerfile --target "$image" ${hub_settings[@]+"${hub_settings[@]}"}
done
wait "$side_build"
