#!/bin/bash
# Takes the last release out of the git history into STATE/released, and loads its images with the tag `released`.
# Usage: released.sh kind|lab
set -euo pipefail
. "$(dirname "$0")/env.sh"

RELEASE=f8a070d
driver=$LAB/$1.sh

if [ ! -e "$STATE/loaded/released" ]; then
  mkdir -p "$STATE/released"
  git -C "$ROOT" archive $RELEASE | tar --extract -C "$STATE/released"
  cd "$STATE/released"
  for image in proxy hook gateway operator; do
    "$driver" build "localhost/doublure/$image:released" --file images/Dockerfile --target $image . \
      > "$WORK/logs/released-$image.log" 2>&1 || fail "$image did not build: see $WORK/logs/released-$image.log"
    "$driver" load "localhost/doublure/$image:released"
  done
  touch "$STATE/loaded/released"
fi
