#!/bin/sh
# Runs as the agent's user before the agent: makes its /tmp, and answers its first-run questions.
set -eu

# The agent's /tmp is this folder, since the top of a volume is root's and has no sticky bit.
mkdir -p "$AGENT_TMP" && chmod 1777 "$AGENT_TMP"
eval "set -- $HOME_FILES"
while [ $# -gt 0 ]; do
  [ -e "$AGENT_HOME/$1" ] || { mkdir -p "$(dirname "$AGENT_HOME/$1")" && printf '%s\n' "$2" > "$AGENT_HOME/$1"; }
  shift 2
done
# The home outlives a pod, and this pod's broker may be on another port than the last one's.
settings=$AGENT_HOME/.claude.json
if grep -qs '"doublure": {' "$settings" && ! grep -q "$BROKER_ADDRESS/" "$settings"; then
  sed -i "/\"doublure\": {/,/}/ s#127\.0\.0\.1:[0-9]*/#$BROKER_ADDRESS/#" "$settings"
fi
