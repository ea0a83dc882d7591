#!/bin/sh
# Runs in the agent's image before the agent: answers its first-run questions, and fills a new workspace.
# git's output names the repository, so it goes to no log: the exit code tells the operator what went wrong.
set -eu

# The agent's /tmp is this folder, since the top of a volume is root's and has no sticky bit.
mkdir -p "$AGENT_TMP" && chmod 1777 "$AGENT_TMP"
eval "set -- $HOME_FILES"
while [ $# -gt 0 ]; do
  [ -e "$HOME/$1" ] || { mkdir -p "$(dirname "$HOME/$1")" && printf '%s\n' "$2" > "$HOME/$1"; }
  shift 2
done
# The home outlives a pod, and this pod's broker may be on another port than the last one's.
if grep -qs '"doublure": {' "$HOME/.claude.json" && ! grep -q "$BROKER_ADDRESS/" "$HOME/.claude.json"; then
  sed -i "/\"doublure\": {/,/}/ s#127\.0\.0\.1:[0-9]*/#$BROKER_ADDRESS/#" "$HOME/.claude.json"
fi

partial=.doublure-clone
# With this mark the clone still lacks its files, which git would take for the deletion of them all.
unfinished=.git/doublure-unfinished

# The mark must not outlast this step, or a later checkout would undo the agent's work.
finish() {
  [ ! -e "$unfinished" ] || rm "$unfinished"
  exit 0
}

check_out() {
  rm -f .git/index.lock
  git reset --quiet --hard > /dev/null 2>&1 || exit 13
}

rm -rf "$partial"
[ -n "$REPOSITORY" ] || finish
if [ -n "$(ls -A)" ]; then
  origin=$(git config --file .git/config --get remote.origin.url 2> /dev/null) || true
  origin=${origin%/} wanted=${REPOSITORY%/}
  if [ "${origin%.git}" != "${wanted%.git}" ]; then
    printf OtherRepository > "$TERMINATION_LOG"
  elif [ -e "$unfinished" ]; then
    check_out
  fi
  finish
fi

if ! said=$(GIT_TERMINAL_PROMPT=0 git clone --quiet --no-checkout ${BRANCH:+--branch "$BRANCH"} -- "$REPOSITORY" "$partial" 2>&1); then
  case $said in
    *"Doublure: "*"error: 503"* | *"disconnect"*"credential"*) exit 14 ;;
    *"Doublure: "*"error: 502"* | *"disconnect"*"Doublure: "*) exit 15 ;;
    *"Could not resolve hostname"* | *"ssh: connect to host"*) exit 16 ;;
    *"Host key verification failed"*) exit 17 ;;
    *"Doublure: "* | *"CONNECT tunnel failed"* | *"from proxy after CONNECT"* | *"error: 451"*) exit 10 ;;
    *"could not read Username"* | *"Authentication failed"* | *"error: 40"[13]* | *"Permission denied ("*) exit 11 ;;
    *"not found"* | *"not appear to be a git repository"*) exit 12 ;;
    *) exit 13 ;;
  esac
fi
true > "$partial/$unfinished"
mv "$partial/.git" .git
rmdir "$partial"
check_out
finish
